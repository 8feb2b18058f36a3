// What the page's scripts say, in Korean. A verdict is worded from the library's facts.
import { grouped, groupLetter, periodsOf } from "../../src/solutions/trace/player/words.js";
import { PASTED } from "./drafts.js";
import { KOREAN_MESSAGES, KOREAN_MISREADINGS, koreanMessage } from "./korean-messages.js";

/** @typedef {import("../../src/solutions/trace/player/recording.js").Cycle} Cycle */

/** The sentences of `LoopFacts`. @param {Cycle} cycle */
function koreanFacts({ groups, sharedCells, tallestStack }) {
  const apart = sharedCells.length
    ? `경로가 겹치는 ${sharedCells.length}칸에서는 지나가는 때가 달라서 만나지 않습니다.`
    : "지나는 칸이 전혀 겹치지 않으므로 타이밍과는 상관없습니다.";
  const tallest =
    tallestStack === 1 ? "말이 다른 말 위에 올라가는 일이 없습니다." : `가장 높이 쌓일 때 말은 ${tallestStack}개입니다.`;
  return groups.length > 1 ? [apart, tallest] : [tallest];
}

/** @param {Cycle} cycle */
function koreanProof({ tail, period, provedAt, groups, sharedCells }) {
  const proved = `채점기의 답은 -1입니다. ${grouped(provedAt)}턴까지 보면 증명됩니다.`;
  if (groups.length === 1) return [`${proved} 그 턴 뒤의 상태가 상태 ${grouped(tail)}번과 같습니다.`];
  const routes = groups.map(({ pieces, period, isPrivate }) => {
    const cells = isPrivate && sharedCells.length ? " (다른 그룹이 쓰지 않는 칸에서)" : "";
    return `  ${pieces.join(", ")}번 말: ${grouped(period)}턴마다 반복${cells}`;
  });
  return [
    `${proved} 상태 ${grouped(tail)}번부터 다음 그룹들은 서로 만나지 않습니다.`,
    ...routes,
    `${grouped(period)}턴마다 모두 함께 제자리로 돌아옵니다.`,
  ];
}

/** @param {import("./library.js").Turns} turns */
function koreanHeadline({ endTurn, tail, period }) {
  if (endTurn) return `${grouped(endTurn)}턴에 끝납니다`;
  return tail && period ? `영원히 반복합니다 (꼬리\u00a0${grouped(tail)}, 주기\u00a0${grouped(period)})` : "판정하지 못했습니다";
}

/** @type {import("../../src/solutions/trace/player/words.js").PlayerWords} */
const PLAYER_KOREAN = {
  play: "재생",
  pause: "멈춤",
  start: "시작",
  firstMover: "1번 말이 먼저 움직입니다.",
  goesOn: "기록은 여기서부터 이어집니다.",
  stays: "그대로",
  notATurn: "턴은 10¹⁹보다 작은 0 이상의 정수입니다.",
  seeking: (turn) => `${grouped(turn)}턴까지 진행하는 중…`,
  afterEnd: (end, turn) => `게임이 ${grouped(end)}턴에 끝나므로 ${grouped(turn)}턴은 없습니다.`,
  afterTurn: (turn) => `${grouped(turn)}턴 뒤`,
  clock: (turn, piece) => `${grouped(turn)}턴, ${piece}번 말`,
  rule: ({ rule }) => ({ white: "흰색", red: "빨간색", bounce: "튕김", blocked: "막힘", skipped: "건너뜀" })[rule],
  details({ rule, direction, onRed, carried, stack, ends }) {
    const turns = `${["오른쪽", "왼쪽", "위쪽", "아래쪽"][direction - 1]}으로 방향을 바꿈`;
    const sentences = [
      rule === "bounce" && `${turns}${onRed ? ", 빨간색 칸으로 이동" : ""}`,
      rule === "blocked" && `${turns}, 그쪽으로도 갈 수 없음`,
      rule === "skipped" && "맨 아래 말이 아님",
      carried.length > 0 && `${carried.join(", ")}번 말을 업고 감${onRed ? ", 순서가 뒤집힘" : ""}`,
      stack.length > 1 && `쌓인 순서 ${stack.join(" ")}`,
      ends && "게임 종료",
    ];
    return sentences.filter(Boolean).join(" · ");
  },
  milestone(_, turn, { tail, period, provedAt, groups }) {
    const elapsed = turn - BigInt(tail);
    const back = `${tail === "0" ? "처음" : `${grouped(tail)}턴 뒤`}의 상태로 돌아왔습니다.`;
    if (elapsed === 0n) return `여기서 순환이 시작됩니다. 이 상태는 ${grouped(period)}턴마다 다시 나옵니다.`;
    if (elapsed % BigInt(period) === 0n) return `모든 말이 ${back}`;
    const letters = groups.flatMap((group, index) => (BigInt(group.period) === elapsed ? groupLetter(index) : []));
    const proof = `${turn}` === provedAt ? " 이제 모든 그룹이 한 번씩 돌아왔고 서로 만나지 않으므로, 게임은 끝나지 않습니다." : "";
    return `${letters.join(", ")} 그룹이 ${back}${proof}`;
  },
  turns: (count) => `${grouped(count)}턴`,
  wayRound: (letter) => `${letter} 그룹의 한 바퀴`,
  tail: ({ tail }) =>
    tail === "0"
      ? "없습니다. 시작 상태가 그대로 다시 나옵니다."
      : `순환에 들어가기까지 ${grouped(tail)}턴이 걸립니다. 그 전의 상태는 다시 나오지 않고, 그 뒤의 상태는 모두 다시 나옵니다.`,
  tracks: (cycle) =>
    [
      "순환하는 동안 각 그룹은 점선 원에서 출발해 제 색깔의 경로를 돕니다.",
      ...(cycle.groups.length > 1 ? ["그룹끼리는 만나지 않습니다."] : []),
      ...koreanFacts(cycle),
    ].join(" "),
  period: (cycle) =>
    cycle.groups.length === 1
      ? `말들이 계속 서로 만나므로 한 그룹이고, ${grouped(cycle.period)}턴마다 제자리로 돌아옵니다.`
      : `그룹이 한 바퀴 도는 동안 막대가 찹니다. ${periodsOf(cycle).join(", ")}의 최소공배수인 ${grouped(cycle.period)}턴마다 모두 함께 돌아옵니다.`,
};

/** @type {import("./english.js").Words["findings"]} */
const FINDINGS_KOREAN = {
  agrees: (last, hasAnswer) => `로그는 ${grouped(last)}턴까지 게임과 일치${hasAnswer ? "하고, 출력한 답도 맞습니다" : "합니다"}.`,
  wrongAnswer: (last, printed, right, next, mayBeLater) =>
    `상태는 ${grouped(last)}턴까지 맞지만 답이 틀립니다 (정답 ${right}, 출력 ${printed}). ` +
    `${grouped(next)}턴${mayBeLater ? " 또는 그 뒤" : ""}의 이동이나 종료 판정, 턴을 세는 방법에 실수가 있습니다.`,
  stopsEarly: (last, next) =>
    `로그는 ${grouped(last)}턴까지 맞지만 게임은 아직 끝나지 않았습니다. 풀이가 여기서 멈췄다면 ` +
    `${grouped(next)}턴의 이동이나 종료 판정, 턴을 세는 방법에 실수가 있습니다.`,
  missedEnd: (turn, piece) => `${grouped(turn)}턴에 ${piece}번 말이 움직이면 게임이 끝나는데, 풀이는 계속 진행합니다.`,
  wrongMove: (turn, piece) => `처음 틀린 곳은 ${grouped(turn)}턴 ${piece}번 말의 이동입니다.`,
  wrongTurn: (turn) => (turn ? `처음 틀린 턴은 ${grouped(turn)}턴입니다.` : "말이 움직이기 전부터 로그가 다릅니다. 입력을 읽는 부분을 살펴보세요."),
  seemsOfOtherGame: "다른 게임의 로그 같습니다. 첫 줄부터 말 대부분이 다른 칸에 있습니다. 이 게임으로 실행한 것이 맞다면 입력을 읽는 부분을 살펴보세요.",
  showInReplay: "다시 보기에서 열기",
  omitsStays: "제자리에 머무는 말에 대해서는 로그에 줄이 없는 것 같습니다. 그 이동까지 확인하려면 모든 말의 차례마다 상태를 출력하세요.",
  renumbered: "로그는 번호를 입력과 다르게 매깁니다. 다음과 같이 읽었고, 아래 내용은 모두 입력의 번호로 바꿔 적었습니다.",
  Departure: KOREAN_MESSAGES.Departure,
  Doubt: KOREAN_MESSAGES.Doubt,
  oddLines: (lines) => `수의 개수가 맞지 않는 state 줄 ${grouped(lines.length)}개를 건너뛰었습니다. 그중 첫 줄은 ${lines[0]}번째 줄입니다.`,
  before: (turn, piece) => (piece ? `${piece}번 말이 움직이기 전` : `${grouped(turn)}턴이 시작되기 전`),
  shouldGo: (turn) => `${grouped(turn)}턴의 올바른 진행`,
  moveHeadings: ["말", "이동", "규칙"],
  after: (turn, piece) => (piece ? `${grouped(turn)}턴에 ${piece}번 말이 움직인 뒤` : turn ? `${grouped(turn)}턴이 끝난 뒤` : "시작할 때"),
  stateHeadings: ["말", "올바른 상태", "내 로그"],
  noSuchPiece: "없음",
  direction: (number) => `방향 ${number}`,
  height: (height) => `높이 ${height}`,
  rules: {
    skips: "17780에서는 다른 말 위에 있는 말은 움직이지도, 방향을 바꾸지도 않습니다.",
    turns: "앞이 파란색 칸이거나 판 밖이면 움직이는 말만 방향을 반대로 바꾸고, 바뀐 방향을 유지합니다.",
    stays: "반대쪽도 파란색 칸이거나 판 밖이면 움직이지 않습니다.",
    moves: "말은 위에 있는 말을 모두 업고 한 칸 가서, 그 칸에 있던 말 위에 올라갑니다.",
    reverses: "빨간색 칸에서는 이동한 말들의 순서만 뒤집습니다. 원래 있던 말은 그대로입니다.",
    ends: "턴 도중이라도 한 칸에 말이 4개 이상 쌓이는 순간 게임이 끝납니다.",
  },
};

/** @type {import("./english.js").Words} */
export const KOREAN = {
  player: PLAYER_KOREAN,
  findings: FINDINGS_KOREAN,
  otherLanguage: "English",
  message: koreanMessage,
  failed: (cause) => `페이지에서 오류가 났습니다. 이 페이지의 버그입니다: ${cause}`,
  close: "닫기",
  undo: "실행 취소",
  replaced: "입력 칸의 내용을 바꿨습니다.",

  headline: ({ outcome }) => koreanHeadline(outcome),
  reasons({ outcome: { answer, endTurn }, explanation: { cycle } }) {
    if (cycle) return [...koreanProof(cycle), ...koreanFacts(cycle)];
    if (!endTurn) return [];
    return answer === endTurn
      ? [`채점기의 답은 ${answer}입니다. 그 턴에 말이 4개 이상 쌓입니다.`]
      : [`채점기의 답은 -1이지만, 제한인 1000턴에서 ${grouped(BigInt(endTurn) - 1000n)}턴이 더 지나면 끝납니다.`];
  },
  briefly({ endTurn, period }) {
    if (endTurn) return `${grouped(endTurn)}턴에 종료`;
    return period ? `${grouped(period)}턴마다 반복` : "미판정";
  },
  expected: (expected, agreement, rules, other) =>
    `입력에 적힌 답(${expected})은 ${{ right: `${rules} 규칙에서 맞습니다`, wrong: "틀립니다", otherRules: `${rules} 규칙이 아니라 ${other} 규칙에서 맞는 답입니다` }[agreement]}.`,
  under: (rules) => `${rules} 규칙`,
  switchTo: (rules) => `${rules} 규칙으로 보기`,
  gameOf: (number, count) => `게임 ${grouped(count)}개 중 ${grouped(number)}번째`,
  copy: "복사",
  copied: "복사했습니다",
  copyByHand: "이 브라우저에서는 자동으로 복사할 수 없습니다. 아래 내용을 선택해서 복사하세요.",
  noLink: "읽을 수 있는 게임이 있어야 링크를 만들 수 있습니다.",

  noGame: "게임을 붙여 넣거나, 파일을 끌어다 놓거나, 빈 판에서 시작해 보세요.",
  noPieces: "판의 칸을 눌러 첫 말을 놓으세요.",
  brokenGame: "이 게임을 읽을 수 없어 답이 없습니다.",
  tooLong: (bytes) => `이 페이지는 ${grouped(bytes)}바이트까지 받습니다. stackloop 명령에는 크기 제한이 없습니다.`,
  tooManyGames: (games) => `이 페이지는 게임을 ${grouped(games)}개까지 받습니다. stackloop 명령에는 개수 제한이 없습니다.`,
  tooManyFiles: (files) => `파일은 한 번에 ${grouped(files)}개까지 받습니다. stackloop 명령은 폴더 전체를 읽습니다.`,
  cannotJoin: "이 파일들은 하나로 이으면 내용이 다르게 읽힙니다. 하나씩 열어 주세요.",
  unreadableFile: "파일로 읽을 수 없습니다. 폴더라면 안에 있는 파일을 끌어다 놓으세요.",
  goToLine: (line) => `${grouped(line)}번째 줄로 가기`,
  moreProblems: (count) => `그 밖에 ${grouped(count)}개가 더 있습니다.`,
  working: "계산 중…",
  decided: (done, count) => `게임 ${grouped(count)}개 중 ${grouped(done)}개 판정…`,

  cell: (cell, colour, pieces) => `${cell} ${["흰색", "빨간색", "파란색"][colour]}${pieces.length ? `, 말 ${pieces.join(" ")}` : ""}`,
  toolHints: {
    piece: "빈칸을 누르면 말이 놓입니다. 말을 누르면 돌고, 끌면 옮겨집니다.",
    paint: "칸을 누르거나 끌어서 칠합니다.",
    remove: "말을 누르면 없어집니다.",
  },
  fellOff: (count) => `말 ${count}개가 판 밖으로 밀려났습니다. 판을 다시 키우거나 실행을 취소하면 돌아옵니다.`,
  cannotRewrite: "이 형식으로 적힌 게임은 나머지 입력을 그대로 둔 채 고칠 수 없습니다.",
  drawAlone: "이 게임만 따로 그리기",

  summary: ({ games, broken, expected, wrong }, rules) =>
    `게임 ${grouped(games)}개${broken ? `, 그중 읽을 수 없는 것 ${grouped(broken)}개` : ""}. ` +
    (expected ? `적힌 답 ${grouped(expected)}개 중 ${rules} 규칙에서 틀린 것은 ${grouped(wrong)}개입니다.` : "입력에 적힌 답이 없습니다."),
  rowRange: (first, last, count) => `${grouped(count)}개 중 ${grouped(first)}~${grouped(last)}`,
  right: "맞음",
  wrong: "틀림",
  rightUnder: (rules) => `${rules} 규칙의 답`,
  rightOtherwise: (count, rules) => `그중 ${grouped(count)}개는 ${rules} 규칙에서는 맞습니다.`,

  startFrom: (turn) => (turn === 0n ? "나중 상태를 시작으로 삼기" : `${grouped(turn)}턴 뒤의 상태를 시작으로 삼기`),

  trial: (number) => `게임 ${number}`,
  gameSize: (size, pieces) => `${size}×${size}, 말 ${pieces}개`,
  itPrinted: "내 출력",
  printedFor: (number) => `게임 ${number}에 대한 내 풀이의 출력`,
  notANumber: "정수 하나만 출력해야 합니다.",
  shouldPrint: (answer) => `정답은 ${answer}`,
  likelyMistake: ({ name }) => `출력이 모두 이 실수를 했을 때와 같습니다: ${KOREAN_MISREADINGS[name]}.`,
  noMistakeNamed: "출력만으로는 알려진 실수 중 하나를 짚을 수 없습니다.",
  enterTheRest: "나머지 출력도 입력하세요. 모두 모이면 어떤 실수인지 알 수도 있습니다.",
  failedTrial: (number, isShown) => `${number}번 게임에서 틀렸습니다. ${isShown ? "이 게임을 위의 판에 불러왔습니다. " : ""}로그를 넣으면 어디서 틀렸는지 찾아 드립니다.`,
  findWrongMove: "틀린 이동 찾기",
  allRight: (count) => `모두 맞았습니다. 알려진 실수 ${count}가지에는 해당하지 않습니다.`,
  notTested:
    "가장 큰 판, 말 10개, 시간·메모리 제한, 목록에 없는 실수는 확인하지 못했습니다. " +
    "stress 명령을 쓰면 훨씬 많은 게임으로 풀이를 돌려 보고, 틀리는 게임을 작게 줄여 줍니다.",

  runOn: (size) => `위의 판에 있는 게임(${size})을 입력으로 풀이를 실행하세요.`,
  copyGame: "게임 복사",
  noGameToRun: "먼저 풀이가 틀리는 게임을 위에 넣으세요.",
  endsInFirstTurn: "이 게임은 1턴 도중에 끝나서 턴이 끝난 뒤의 상태가 없습니다. 턴 번호를 1로 두고, 말이 하나 움직일 때마다 출력하세요.",
  oneLog: "로그 파일은 한 번에 하나만 놓아 주세요.",
  logNeedsGame: "로그와 비교할 게임이 필요합니다.",
  logFitsOtherGame: "다른 게임의 로그 같습니다. 이 페이지에 있는 다른 게임과 처음부터 끝까지 일치합니다.",
  logHasOtherCount: "말의 개수가 다른 게임의 로그일 수 있습니다.",
  openThatGame: "그 게임 열기",
  logFitsOtherRules: (fitting, rules) => `로그 전체가 ${fitting} 규칙과 일치합니다. ${rules}번을 풀고 있다면 다른 문제의 규칙을 구현한 것입니다.`,

  valid: (verification) => `유효합니다. ${verification.rules} 규칙에서 이 게임은 ${koreanHeadline(verification)}.`,
  refused: "거부됨:",
  place: (name, line) => `${name === PASTED ? "붙여 넣은 내용" : name}${line ? `, ${grouped(line)}번째 줄` : ""}:`,
  openGame: "이 게임 열기",
  checked: (done) => `증명서 ${grouped(done)}개 검증…`,
  tooManyCertificates: (count) => `이 페이지는 증명서를 ${grouped(count)}개까지 받습니다. stackloop 명령에는 개수 제한이 없습니다.`,
};
