// What the page's scripts say, in Korean. A verdict is worded from the library's facts.
import { grouped, groupLetter, periodsOf } from "../../src/solutions/trace/player/words.js";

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

/** @param {import("./library.js").Fate} fate */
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

/** @type {import("./english.js").Words} */
export const KOREAN = {
  player: PLAYER_KOREAN,
  otherLanguage: "English",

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
  expected: (expected, agrees) => `입력에 적힌 답(${expected})은 ${agrees ? "맞습니다" : "틀립니다"}.`,
  under: (rules) => `${rules} 규칙`,
  switchTo: (rules) => `${rules} 규칙으로 보기`,
  gameOf: (number, count) => `게임 ${grouped(count)}개 중 ${grouped(number)}번째`,
  copied: "복사됨 ✓",
  copyAddress: "주소창의 주소를 복사하세요",

  noGame: "게임을 붙여 넣거나, 파일을 끌어다 놓거나, 판에 그려 보세요.",
  brokenGame: "이 게임을 읽을 수 없어 답이 없습니다.",
  tooLong: (bytes) => `이 페이지는 ${grouped(bytes)}바이트까지 받습니다. stackloop 명령에는 크기 제한이 없습니다.`,
  tooManyGames: (games) => `이 페이지는 게임을 ${grouped(games)}개까지 받습니다. stackloop 명령에는 개수 제한이 없습니다.`,
  oneFile: "파일은 한 번에 하나씩 놓아 주세요. stackloop 명령은 폴더 전체를 읽습니다.",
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

  summary: ({ games, broken, expected, wrong }, rules) =>
    `게임 ${grouped(games)}개${broken ? `, 그중 읽을 수 없는 것 ${grouped(broken)}개` : ""}. ` +
    (expected ? `적힌 답 ${grouped(expected)}개 중 ${rules} 규칙에서 틀린 것은 ${grouped(wrong)}개입니다.` : "입력에 적힌 답이 없습니다."),
  rowRange: (first, last, count) => `${grouped(count)}개 중 ${grouped(first)}~${grouped(last)}`,
  right: "맞음",
  wrong: "틀림",

  startFrom: (turn) => (turn === 0n ? "나중 상태를 시작으로 삼기" : `${grouped(turn)}턴 뒤의 상태를 시작으로 삼기`),
  notATurn: "턴은 10¹⁹보다 작은 0 이상의 정수입니다.",

  wrongTurn: (turn) => `처음 틀린 턴은 ${grouped(turn)}턴입니다.`,
  showInReplay: "다시 보기에서 열기",
  logAgrees: "로그에 있는 상태는 모두 맞습니다.",
  logIsRenumbered: "로그의 상태는 맞지만, 번호를 입력과 다르게 셉니다.",
  oddLines: (lines) => `수의 개수가 맞지 않는 state 줄 ${grouped(lines.length)}개를 건너뛰었습니다. 첫 줄은 ${lines[0]}번째 줄입니다.`,
  logNeedsGame: "로그와 비교할 게임이 필요합니다.",

  valid: (verification) => `유효합니다. ${verification.rules} 규칙에서 이 게임은 ${koreanHeadline(verification)}.`,
  refused: "거부됨:",
  line: (line) => `${grouped(line)}번째 줄`,
  openGame: "이 게임 열기",
  checked: (done) => `증명서 ${grouped(done)}개 검증…`,
  tooManyCertificates: (count) => `이 페이지는 증명서를 ${grouped(count)}개까지 받습니다. stackloop 명령에는 개수 제한이 없습니다.`,
};
