// The library's messages in Korean: for each of its enums, the words for each kind.
// .ci/web/korean.test.mjs reads those enums, and fails if a kind is missing here.
import { grouped } from "../../src/solutions/trace/player/words.js";
import { worded } from "./variants.js";

/** @typedef {import("./variants.js").Wording} Wording */

/** A noun with the particle that marks a subject, which depends on its last sound. @param {string} noun */
function asSubject(noun) {
  const endsInConsonant = (noun.charCodeAt(noun.length - 1) - 0xac00) % 28 !== 0;
  return `${noun}${endsInConsonant ? "이" : "가"}`;
}

/** @param {string} noun */
const koreanNoun = (noun) => worded(KOREAN_MESSAGES.Noun, noun);

/** @param {{whole: string, part: string, found: number, wanted: number}} shortfall */
const koreanShortfall = ({ whole, part, found, wanted }) =>
  `${koreanNoun(whole)}에 ${asSubject(koreanNoun(part))} ${wanted}개 있어야 하는데 ${found}개뿐입니다.`;

/** @type {Record<string, Wording>} */
export const KOREAN_MESSAGES = {
  Noun: { Game: "게임", Board: "판", Row: "행", Column: "열", Piece: "말", Size: "판 크기", PieceCount: "말의 개수" },

  Cause: {
    System: "파일을 읽을 수 없습니다. 파일이 손상되었을 수 있습니다.",
    UnknownEncoding: "알 수 없는 인코딩입니다. utf-8, utf-16le, cp949 같은 이름을 쓰세요.",
    Binary: "텍스트가 아닌 이진 데이터입니다.",
    Garbled: "여기서부터 글자가 깨져 있습니다.",
    NoGame: "게임을 찾지 못했습니다.",
    MoreThanOne: ({ noun }) => `${asSubject(koreanNoun(noun))} 둘 이상 들어 있습니다.`,
    GameCount: ({ promised, found }) => `맨 앞에는 게임이 ${grouped(promised)}개라고 적혀 있는데 실제로는 ${grouped(found)}개입니다.`,
    LongLine: "한 줄이 제한인 1 MiB보다 깁니다.",
    LongGap: "4 MiB를 읽는 동안 게임도 답도 나오지 않아 읽기를 멈췄습니다.",
    ManyErrors: "읽을 수 없는 게임이 1,000개 이어져 읽기를 멈췄습니다.",

    EmptyFolder: "폴더에 게임 파일이 없습니다.",
    DanglingLink: "가리키는 곳이 없는 링크를 건너뛰었습니다.",
    LeftOut: ({ count, names }) => `게임이 없는 파일 ${grouped(count)}개를 건너뛰었습니다: ${names}`,

    HeaderLength: ({ found }) => `게임의 첫 줄에는 수가 2개(N K) 있어야 하는데 ${found}개 있습니다.`,
    TooSmall: ({ what }) => `${asSubject(koreanNoun(what))} 1보다 작습니다.`,
    TooLarge: ({ what, limit }) => `${asSubject(koreanNoun(what))} 너무 큽니다. ${limit}까지 가능합니다.`,
    NotANumber: ({ word }) => `수가 있어야 할 자리에 다른 글자가 있습니다: “${word}”`,
    RowLength: ({ found, size }) => `한 행은 ${size}칸이어야 하는데 이 행은 ${found}칸입니다.`,
    Colour: "칸의 색은 0, 1, 2 중 하나여야 합니다.",
    ExtraRow: ({ size }) => `판의 행이 ${size}개보다 많습니다.`,
    Short: koreanShortfall,
    PieceLength: ({ shortfall, found }) => `${koreanShortfall(shortfall)} 이 줄에는 수가 3개가 아니라 ${found}개 있습니다.`,
    Sentence: (shortfall) => `${koreanShortfall(shortfall)} 이 줄은 말이 아니라 문장처럼 보입니다.`,
    Negative: ({ axis }) => `${koreanNoun(axis)} 번호가 음수입니다.`,
    Zero: ({ axis }) => `${koreanNoun(axis)} 번호가 0입니다. 행과 열은 1부터 셉니다.`,
    PastBoard: ({ axis }) => `${koreanNoun(axis)} 번호가 판을 벗어납니다.`,
    Direction: "방향은 1부터 4까지의 수여야 합니다.",
    ExtraPiece: "게임의 첫 줄에 적힌 것보다 말이 많습니다.",
    ExtraNumber: "게임에 수가 하나 더 있습니다.",
    Game: (error) => worded(KOREAN_MESSAGES.GameError, error),

    UnreadBoard: "판처럼 보이지만 읽을 수 없는 형식입니다.",
    StrayNumbers: "이 수들은 어느 게임에도 속하지 않습니다.",
    StrayNumber: "이 수는 어느 게임에도 속하지 않습니다.",
    MayBeCut: "다음 게임이 시작되다가 입력이 끊긴 것 같습니다.",

    Code: (error) => worded(KOREAN_MESSAGES.CodeError, error),
    PartedHeights: "게임 코드의 높이 부분이 코드에서 떨어져 나온 것 같습니다.",
    Json: "JSON으로 쓴 게임의 형식이 잘못되었습니다.",
    CutJson: "JSON이 중간에 끊겼습니다.",
    DeepJson: "JSON이 너무 깊이 중첩되어 있습니다.",
    JsonCount: ({ key, stated, list, found }) => `“${key}” 값은 ${stated}인데 “${list}”의 길이는 ${found}입니다.`,
    NoPieces: "게임에 “pieces”가 없습니다.",
    Csv: "CSV의 형식이 잘못되었습니다.",
    JoinedRows: "따옴표가 닫히지 않아 한 칸에 여러 행이 들어간 것 같습니다.",
    NoGameCell: "이 행의 “game” 열이 비어 있습니다.",
    RowsDisagree: ({ column }) => `같은 게임인데 이 행과 윗행의 “${column}” 값이 다릅니다.`,
    RowsFarApart: "이 게임의 다른 행이 100,000행보다 더 위에 있었을 수 있습니다.",
    BatchAmongOthers: "batch의 결과 파일이어서, 다른 입력과 함께 읽으면 같은 게임을 두 번 셀 수 있습니다.",

    UndecodedAnswer: "답이 적힌 것 같지만 읽을 수 없어 비교하지 못했습니다.",
    AnswerWithoutGame: "이 답 아래에 게임이 없습니다.",
    FewAnswers: ({ given }) => `답이 ${grouped(given)}개뿐이어서 게임보다 적습니다.`,
    ManyAnswers: ({ games }) => `게임은 ${grouped(games)}개인데 답이 그보다 많습니다.`,
    OtherAnswer: ({ answer, index, other }) => `${grouped(index)}번째 게임의 답이 파일마다 다릅니다: ${answer}, ${other}`,
  },

  Hint: {
    SaveAsText: "압축 파일은 풀고, 엑셀이나 문서 파일은 CSV 또는 텍스트로 저장하세요.",
    MixedEncodings: "인코딩이 섞여 있지 않나요? 파일 전체를 UTF-8로 저장하세요.",
    Forms: "게임은 “N K”, 판, 말 순서로 쓰거나, 게임 코드로 쓰거나, “board”와 “pieces”가 있는 JSON으로 씁니다. 행, 열, 방향은 1부터 셉니다.",
    Header: "게임의 첫 줄은 판 크기와 말의 개수인 “N K”입니다.",
    GameCount: "첫 게임 앞에 수가 하나만 있으면 게임의 개수로 읽습니다.",
    Letter: "숫자 0이나 1이 아니라 알파벳입니다.",
    WhichRow: ({ size, row }) => `판은 ${size}×${size}이고, 이 줄은 ${row}번째 행이 올 자리입니다.`,
    Colours: "0은 흰색, 1은 빨간색, 2는 파란색입니다.",
    ExtraRow: "판의 행이 하나 더 있는 것은 아닌가요?",
    BlankLine: "판과 판 사이에 빈 줄을 넣으세요.",
    Piece: "말은 행, 열, 방향 순서로 씁니다.",
    MarkWords: "말이라면 뒤의 글 앞에, 아니라면 줄 맨 앞에 “//”를 붙이세요.",
    Range: ({ axis, size }) => `${koreanNoun(axis)} 번호는 1부터 ${size}까지입니다.`,
    FromOne: "0부터 세었나요? 행, 열, 방향은 1부터 셉니다.",
    Directions: "1은 오른쪽, 2는 왼쪽, 3은 위쪽, 4는 아래쪽입니다.",
    MarkAnswer: "답을 적은 것이라면 앞에 “->”를 붙이세요.",
    JoinHeights: "높이라면 보통의 “-”로 코드에 이어 쓰고, 답이라면 앞에 “->”를 붙이세요.",
    AnswerAfterGame: "답은 각 게임 바로 뒤에 적으세요.",
    AnswersAbove: "첫 답이 게임 위에 있으므로 다른 답도 모두 게임 위에 있어야 합니다.",
    Json: '게임은 이렇게 씁니다: {"board": [[0, 1], [2, 0]], "pieces": [[1, 1, 4]]}',
    SortRows: "행을 “source”와 “index” 순서로 정렬하세요.",
    ReadAlone: "이 파일은 따로 여세요.",
  },

  GameError: {
    Size: (size) => `판 크기는 1부터 14까지여야 하는데 ${size}입니다.`,
    PieceCount: (count) => `말은 1개부터 10개까지여야 하는데 ${count}개입니다.`,
    OffBoard: (piece) => `${piece}번 말이 판 밖에 있습니다.`,
    FourOnOneCell: (piece) => `${piece}번 말을 놓으면 한 칸에 4개가 쌓여, 시작하기도 전에 게임이 끝납니다.`,
    HeightCount: (count) => `말 ${count}개마다 높이가 하나씩 있어야 합니다.`,
    Height: (piece) => `${piece}번 말이 있는 칸의 높이가 0부터 하나씩 차례로 이어지지 않습니다.`,
    StackOrder: "말이 번호 순서대로 쌓여 있지 않아 문제의 입력 형식으로는 쓸 수 없습니다.",
  },

  CodeError: {
    Shape: "게임 코드는 n2k1-00-11r처럼 세 부분으로 이루어집니다.",
    Length: ({ part, found, expected }) =>
      `게임 코드의 ${{ board: "판", piece: "말", height: "높이" }[/** @type {string} */ (part)] ?? part} 부분은 ${expected}글자여야 하는데 ${found}글자입니다.`,
    Row: (row) => `게임 코드의 ${row}번째 행에 색을 나타내지 않는 글자가 있습니다.`,
    Piece: (piece) => `게임 코드의 ${piece}번 말이 행, 열, 방향(r, l, u, d)의 꼴이 아닙니다.`,
    Height: (piece) => `게임 코드에서 ${piece}번 말의 높이는 0, 1, 2 중 하나여야 합니다.`,
    Game: (error) => worded(KOREAN_MESSAGES.GameError, error),
  },

  LogError: {
    NoStates: "“state”와 턴 번호(0~100,000)로 시작하는 줄이 없습니다.",
    WrongLength: ({ line, pieces }) =>
      `이 게임의 말은 ${pieces}개인데, ${grouped(line)}번째 줄은 말마다 수를 2~4개씩 적은 것으로 볼 수 없습니다.`,
    GoesBack: ({ line, turn }) => `${grouped(line)}번째 줄에서 ${grouped(turn)}턴으로 되돌아갑니다. 게임 하나를 한 번 실행한 로그만 넣으세요.`,
  },

  Departure: {
    TurnsFromZero: "턴을 0부터 셉니다.",
    Early: "각 상태에 그다음 턴(또는 이동)의 번호가 붙어 있습니다.",
    CellsFromZero: "행과 열을 0부터 셉니다.",
    ColumnFirst: "열을 행보다 먼저 적습니다.",
    HeightsFromOne: "높이를 1부터 셉니다.",
    DirectionsFromZero: "방향을 0부터 셉니다.",
    Directions: (/** @type {number[][]} */ known) => `방향 번호가 다릅니다: ${known.map(([number, way]) => `${number} = ${["오른쪽", "왼쪽", "위쪽", "아래쪽"][way - 1]}`).join(", ")}`,
  },

  Doubt: {
    PieceCount: ({ listed, count }) => `말은 ${count}개인데 로그의 이 줄에는 ${listed}개가 적혀 있습니다.`,
    Gap: ({ turn }) => `로그에 ${grouped(turn)}턴이 빠져 있어, 그때 이미 틀렸을 수도 있습니다.`,
    Missing: ({ directions, heights }) => `로그에 ${heights ? `${directions ? "방향과 " : ""}높이가` : "방향이"} 없어, 그 값은 더 일찍 틀렸을 수도 있습니다.`,
    NoMoveNamed: "이 로그만으로는 어느 말의 이동이 틀렸는지 가려낼 수 없습니다.",
    LogEachMove: "말이 하나 움직일 때마다 상태를 출력하면 찾을 수 있습니다.",
  },

  WindowError: {
    AfterEnd: ({ end, first }) => `게임이 ${grouped(end)}턴에 끝나므로 ${grouped(first)}턴은 없습니다.`,
    Undecided: (turn) => `판정하지 못한 게임이어서 ${grouped(turn)}턴으로 건너뛸 수 없습니다.`,
    NoState: ({ end, first }) => `게임이 ${grouped(end)}턴에 끝나므로 ${grouped(first)}턴 뒤의 상태는 없습니다.`,
    TurnZero: "턴은 1부터 셉니다.",
  },

  Problem: {
    Stacked: ({ index }) => `${grouped(index)}번째 게임은 여러 말이 한 칸에서 시작합니다. 채점 데이터에는 없는 경우이며, 번호가 작은 말부터 아래에 쌓습니다.`,
    Other: ({ english }) => `예상하지 못한 문제가 생겼습니다: ${english}`,
    DamagedFile: "파일이 손상되어 읽을 수 없습니다.",
    NotCertificate: "증명서의 형식이 아니거나, 이 페이지가 모르는 버전입니다.",
    FalseClaim: ({ claim }) => `“${claim}” 값이 게임을 실제로 진행한 결과와 맞지 않습니다.`,
    LongProof: ({ proved_at, max_turns }) => `검증하려면 ${grouped(proved_at)}턴을 진행해야 하는데, 제한은 ${grouped(max_turns)}턴입니다.`,
  },
};

/** The known misreadings, by the names that `stress` gives them. @type {Record<string, string>} */
export const KOREAN_MISREADINGS = {
  "other-rules": "다른 문제의 규칙을 따릅니다 (17780은 맨 아래 말만, 17837은 모든 말이 움직입니다)",
  "lower-pieces-go": "움직이는 말 아래에 있는 말까지 함께 옮깁니다",
  "red-ignored": "빨간색 칸에서 순서를 뒤집지 않습니다",
  "red-ignored-after-bounce": "방향을 바꾼 뒤 빨간색 칸으로 갈 때 순서를 뒤집지 않습니다",
  "red-of-origin": "도착하는 칸이 아니라 떠나는 칸이 빨간색인지를 봅니다",
  "destination-reversed": "빨간색 칸에서 새로 온 말만이 아니라 원래 있던 말까지 모두 뒤집습니다",
  "carried-left-behind": "방향을 바꿔 움직일 때 위에 있는 말을 두고 갑니다",
  "moves-alone": "위에 있는 말을 두고 혼자 움직입니다",
  "carried-turn-too": "방향을 바꿀 때 위에 업힌 말의 방향까지 바꿉니다",
  "up-down-swapped": "위와 아래가 바뀌었습니다 (3이 위, 4가 아래입니다)",
  "reversed-by-adding-2": "반대 방향을 (d + 2) % 4로 구합니다 (서로 반대인 것은 1과 2, 3과 4입니다)",
  "new-direction-lost": "바꾼 방향을 저장하지 않습니다",
  "onto-blue": "방향을 바꾼 뒤에 파란색 칸으로도 움직입니다",
  "blocked-turns-back": "양쪽이 막힌 말의 방향을 한 번 더 뒤집습니다",
  "blocked-reverses-on-red": "양쪽이 막혀 제자리에 있는데도 빨간색 칸이면 순서를 뒤집습니다",
  "checked-after-turn": "말이 4개 쌓였는지를 턴이 끝날 때만 확인합니다",
  "unchecked-after-edge": "판 끝에서 방향을 바꿔 움직인 뒤에는 4개가 쌓였는지 확인하지 않습니다",
  "exactly-four": "높이를 >= 4가 아니라 == 4로 비교합니다",
  "limit-999": "턴 제한이 하나 모자라, 1000턴에 끝나는 게임에 -1을 출력합니다",
  "limit-1001": "턴 제한이 하나 많아, 1001턴에 끝나는 게임에 -1을 출력하지 않습니다",
  "turns-from-0": "턴을 0부터 세어 답이 1씩 작습니다",
};

/** @param {import("./library.js").Message & Partial<import("./library.js").ReadError>} message */
export function koreanMessage({ type, value, line, isUndecoded }) {
  const place = line ? `${grouped(line)}번째 줄: ` : "";
  return `${place}${worded(KOREAN_MESSAGES[type], value)}${isUndecoded ? " 이 인코딩으로 읽을 수 없는 바이트가 있습니다." : ""}`;
}
