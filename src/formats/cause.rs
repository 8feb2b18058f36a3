//! Every reason for which input is refused, and every hint that goes with one.
//!
//! They are values and not sentences, so that the page in `web/` can word them in Korean too.

use std::io;

use serde::Serialize;

use super::sheet::JOINED_ROWS;
use super::text::counted;
use crate::engine::game::GameError;
use crate::engine::game::code::CodeError;

/// What is wrong with some input.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
pub(crate) enum Cause {
    // A file as a whole.
    #[error("{0}")]
    System(String),
    #[error("expected an encoding such as utf-8, utf-16le, cp949 or windows-1252")]
    UnknownEncoding,
    #[error("this is binary data, not text")]
    Binary,
    #[error("the text is garbled from here on")]
    Garbled,
    #[error("holds no game")]
    NoGame,
    #[error("holds more than one {noun}")]
    MoreThanOne { noun: Noun },
    #[error("the count says {}, but the input holds {found}", counted(.promised, "game"))]
    GameCount { promised: u64, found: u64 },
    #[error("the line is longer than the limit of 1 MiB")]
    LongLine,
    #[error("gave up after 4 MiB of text with no game or answer in it")]
    LongGap,
    #[error("gave up after 1,000 broken games in a row")]
    ManyErrors,

    // A folder.
    #[error("the folder holds no file of games")]
    EmptyFolder,
    #[error("skipped a link that leads nowhere")]
    DanglingLink,
    #[error("left out {} with no game: {names}", counted(.count, "file"))]
    LeftOut { count: usize, names: String },

    // A game in the judge's format.
    #[error("the header has {}, not 2", counted(.found, "number"))]
    HeaderLength { found: usize },
    #[error("{what} is less than 1")]
    TooSmall { what: Noun },
    #[error("{what} is past the limit of {limit}")]
    TooLarge { what: Noun, limit: usize },
    #[error("`{word}` is not a number")]
    NotANumber { word: String },
    #[error("row has {}, not {size}", counted(.found, "cell"))]
    RowLength { found: usize, size: usize },
    #[error("colour is not 0, 1 or 2")]
    Colour,
    #[error("the board has more than {size} rows")]
    ExtraRow { size: usize },
    #[error("{0}")]
    Short(Shortfall),
    #[error("{shortfall}: this line has {}, not 3", counted(.found, "number"))]
    PieceLength { shortfall: Shortfall, found: usize },
    #[error("{0}: this line reads as a sentence")]
    Sentence(Shortfall),
    #[error("{axis} is negative")]
    Negative { axis: Noun },
    #[error("{axis} is 0, but rows and columns count from 1")]
    Zero { axis: Noun },
    #[error("{axis} is past the board")]
    PastBoard { axis: Noun },
    #[error("direction is not 1 to 4")]
    Direction,
    #[error("the game has more pieces than its header says")]
    ExtraPiece,
    #[error("the game has a number too many")]
    ExtraNumber,
    #[error(transparent)]
    Game(#[from] GameError),

    // The text between games.
    #[error("this could be a board, in a form that is not read")]
    UnreadBoard,
    #[error("these numbers belong to no game")]
    StrayNumbers,
    #[error("this number belongs to no game")]
    StrayNumber,
    #[error("the text ends in what may be the start of another game")]
    MayBeCut,

    // Codes, JSON and CSV.
    #[error(transparent)]
    Code(#[from] CodeError),
    #[error("this may be the heights of the game code, parted from it")]
    PartedHeights,
    #[error("{0}")]
    Json(String),
    #[error("the JSON is cut short")]
    CutJson,
    #[error("the JSON is nested too deeply")]
    DeepJson,
    #[error("`{key}` is {stated}, but `{list}` has {found}")]
    JsonCount { key: &'static str, stated: usize, list: &'static str, found: usize },
    #[error("the game has no `pieces`")]
    NoPieces,
    #[error("{0}")]
    Csv(String),
    #[error("{JOINED_ROWS}")]
    JoinedRows,
    #[error("this row has nothing in its `game` column")]
    NoGameCell,
    #[error("this row and the one above disagree on their game's `{column}`")]
    RowsDisagree { column: &'static str },
    #[error("this game may have had a row over 100,000 rows above")]
    RowsFarApart,
    #[error("these are the results of a batch, whose games could be counted twice")]
    BatchAmongOthers,

    // Expected answers.
    #[error("this may be an answer, which cannot be compared")]
    UndecodedAnswer,
    #[error("this answer has no game below it")]
    AnswerWithoutGame,
    #[error("ends after {}, before the games do", counted(.given, "answer"))]
    FewAnswers { given: i64 },
    #[error("holds more answers than the {}", counted(.games, "game"))]
    ManyAnswers { games: i64 },
    #[error("gives {answer} for game {index}, but another file says {other}")]
    OtherAnswer { answer: i64, index: i64, other: i64 },
}

impl From<io::Error> for Cause {
    fn from(error: io::Error) -> Self {
        Self::System(error.to_string())
    }
}

/// The part of the input that a cause or a hint speaks of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
pub(crate) enum Noun {
    #[error("game")]
    Game,
    #[error("board")]
    Board,
    #[error("row")]
    Row,
    #[error("column")]
    Column,
    #[error("piece")]
    Piece,
    #[error("size")]
    Size,
    #[error("piece count")]
    PieceCount,
}

/// How far a game or a board got before its lines ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
#[error("the {whole} ends after {found} of {}", counted(.wanted, &.part.to_string()))]
pub(crate) struct Shortfall {
    pub(crate) whole: Noun,
    pub(crate) part: Noun,
    pub(crate) found: usize,
    pub(crate) wanted: usize,
}

/// Advice on how to mend the input.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, thiserror::Error)]
pub(crate) enum Hint {
    #[error("unpack an archive, and save a workbook or document as CSV or text")]
    SaveAsText,
    #[error("does the file mix encodings? Save all of it as UTF-8")]
    MixedEncodings,
    #[error(
        "a game is read as `N K`, its rows and its pieces, as a game code, or as JSON with `board` \
         and `pieces`; rows, columns and directions count from 1"
    )]
    Forms,
    #[error("a game starts with a line `N K`: its size and its piece count")]
    Header,
    #[error("a lone number before the first game is the number of games")]
    GameCount,
    #[error("this is a letter, not the digit 0 or 1")]
    Letter,
    #[error("the board is {size}×{size}, and this should be its row {row}")]
    WhichRow { size: usize, row: usize },
    #[error("0 is white, 1 is red and 2 is blue")]
    Colours,
    #[error("is this a row too many?")]
    ExtraRow,
    #[error("put a blank line between boards")]
    BlankLine,
    #[error("a piece is its row, its column and its direction")]
    Piece,
    #[error("put `//` before the words if it is a piece, or before the line if not")]
    MarkWords,
    #[error("{axis}s go from 1 to {size}")]
    Range { axis: Noun, size: usize },
    #[error("counted from 0? Rows, columns and directions count from 1")]
    FromOne,
    #[error("directions count from 1: right, left, up and down")]
    Directions,
    #[error("if it is the expected answer, put `->` before it")]
    MarkAnswer,
    #[error("join heights to their code with a plain `-`, or put `->` before an expected answer")]
    JoinHeights,
    #[error("put each answer after its own game, or all in a .out file")]
    AnswerAfterGame,
    #[error("the first answer stands above its game, so all of them must")]
    AnswersAbove,
    #[error(r#"a game is {{"board": [[0, 1], [2, 0]], "pieces": [[1, 1, 4]]}}"#)]
    Json,
    #[error("sort the rows by `source` and `index`")]
    SortRows,
    #[error("read this file alone, or move it away")]
    ReadAlone,
}
