//! One cell of a CSV, in any of the forms that spreadsheets give it.

use serde::de::value::{Error, SeqDeserializer};
use serde::de::{self, Error as _, IntoDeserializer, Visitor};

#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    pub(super) text: &'a str,
    /// Whether a comma may open the decimals of a number.
    pub(super) has_decimal_commas: bool,
}

impl Cell<'_> {
    #[inline]
    fn number<T: TryFrom<u128>>(self) -> Result<T, Error> {
        if let [_, mark, b'0', b'0', b'0']
        | [_, _, mark, b'0', b'0', b'0']
        | [_, _, _, mark, b'0', b'0', b'0'] = *self.text.as_bytes()
            && (mark == b'.' || mark == b',' && self.has_decimal_commas)
        {
            return Err(Error::custom("not clearly either thousands or decimals"));
        }
        whole_number(self.text).ok_or_else(|| match is_rounded(self.text) {
            true => Error::custom(
                "a spreadsheet may have rounded it, so use the file as it was first written",
            ),
            false => Error::custom("not a whole number within its limits"),
        })
    }
}

macro_rules! whole_numbers {
    ($($deserialize:ident $visit:ident),*) => {$(
        fn $deserialize<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
            visitor.$visit(self.number()?)
        }
    )*};
}

impl<'de> de::Deserializer<'de> for Cell<'de> {
    type Error = Error;

    #[inline]
    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        match self.text {
            "" => Err(Error::custom("empty")),
            text => visitor.visit_borrowed_str(text),
        }
    }

    /// R saves an empty cell as `NA`.
    #[inline]
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if matches!(self.text.as_bytes(), [] | [b'N', b'A']) {
            visitor.visit_none()
        } else {
            visitor.visit_some(self)
        }
    }

    /// A list has spaces between its items.
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        let items = self.text.split_whitespace().map(|text| Self { text, ..self });
        visitor.visit_seq(SeqDeserializer::new(items))
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        words: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        match words.iter().find(|word| word.eq_ignore_ascii_case(self.text)) {
            Some(word) => visitor.visit_enum(word.into_deserializer()),
            None => Err(Error::custom(format_args!("not one of {}", words.join(", ")))),
        }
    }

    whole_numbers! {
        deserialize_u16 visit_u16, deserialize_u32 visit_u32,
        deserialize_u64 visit_u64, deserialize_u128 visit_u128
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct tuple tuple_struct map struct identifier ignored_any
    }
}

impl<'de> IntoDeserializer<'de> for Cell<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// Whether the text is a number like `1.2E+13`.
pub(crate) fn is_rounded(text: &str) -> bool {
    text.bytes().any(|byte| matches!(byte, b'e' | b'E'))
        && text.replace(',', ".").parse::<f64>().is_ok()
}

/// Reads `1170`, also as `1170.0`, `1170,00`, `1,170` or `1 170`. Of exponents it takes R's
/// exact `1e+10`, and never a rounded `1.17E+3`.
#[inline]
pub(crate) fn whole_number<T: TryFrom<u128>>(text: &str) -> Option<T> {
    let number =
        text.parse::<u64>().map(u128::from).ok().or_else(|| as_r_writes(text)).or_else(|| {
            // Three zeros are a group of thousands; one or two are decimals.
            let whole =
                [".0", ",0", ".00", ",00"].iter().find_map(|zeros| text.strip_suffix(zeros));
            let whole = whole.unwrap_or(text);
            let mut groups = whole.split([',', '.', ' ', '\'', '’', '\u{a0}', '\u{202f}']);
            let first = groups.next()?;
            let grouped = (1..=3).contains(&first.len()) && !first.starts_with('0');
            let digits = groups.try_fold(first.to_owned(), |digits, group| {
                (grouped && group.len() == 3).then(|| digits + group)
            });
            digits?.parse().ok()
        });
    number?.try_into().ok()
}

/// R keeps 15 digits, and writes an exponent, with a small `e`, only where that is shorter.
fn as_r_writes(text: &str) -> Option<u128> {
    let (digits, exponent) = text.split_once("e+")?;
    let (first, decimals) = digits.split_once(['.', ',']).unwrap_or((digits, ""));
    let zeros = exponent.parse::<u32>().ok()?.checked_sub(decimals.len() as u32)?;
    let number = format!("{first}{decimals}").parse::<u128>().ok()?;
    let number = number.checked_mul(10_u128.checked_pow(zeros)?)?;
    let is_exact = number < 10_u128.pow(15) || decimals.is_empty();
    (is_exact && text.len() < number.to_string().len()).then_some(number)
}
