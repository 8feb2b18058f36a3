//! Gives serde the cells of a row, in the order of a struct's fields.

use serde::de::{self, Deserialize, DeserializeSeed, Visitor};

use super::reader::{Names, Sheet, SheetError};

impl<R> Sheet<R> {
    /// Reads the cells that a struct names. An `Option` may have an empty cell, or no column.
    pub(crate) fn read<'a, T: Deserialize<'a>>(&'a self) -> Result<T, SheetError> {
        let mut row = RowReader { sheet: self, failure: None };
        T::deserialize(&mut row).map_err(|why| row.failure.unwrap_or_else(|| self.error(why)))
    }
}

struct RowReader<'a, R> {
    sheet: &'a Sheet<R>,
    /// The error with its place, which serde's own error cannot carry.
    failure: Option<SheetError>,
}

impl<'a, R> de::Deserializer<'a> for &mut RowReader<'a, R> {
    type Error = de::value::Error;

    fn deserialize_struct<V: Visitor<'a>>(
        self,
        _: &str,
        names: Names,
        visitor: V,
    ) -> Result<V::Value, Self::Error> {
        let mut known = self.sheet.columns.borrow_mut();
        let place = known.iter().position(|&(known, _)| std::ptr::eq(known, names));
        if place.is_none() {
            match names.iter().map(|name| self.sheet.column(name)).collect() {
                Ok(columns) => known.push((names, columns)),
                Err(error) => return Err(de::Error::custom(self.failure.insert(error))),
            }
        }
        let (_, columns) = &known[place.unwrap_or(known.len() - 1)];
        visitor.visit_seq(Fields { row: self, fields: names.iter().zip(columns) })
    }

    fn deserialize_any<V: Visitor<'a>>(self, _: V) -> Result<V::Value, Self::Error> {
        unreachable!("a row is only read into a struct")
    }

    serde::forward_to_deserialize_any! {
        <V: Visitor<'a>>
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

struct Fields<'r, 'a, R, I> {
    row: &'r mut RowReader<'a, R>,
    fields: I,
}

impl<'r, 'a, R, I> de::SeqAccess<'a> for Fields<'r, 'a, R, I>
where
    I: Iterator<Item = (&'r &'static str, &'r Option<usize>)>,
{
    type Error = de::value::Error;

    #[inline]
    fn next_element_seed<T: DeserializeSeed<'a>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, Self::Error> {
        let Some((name, &column)) = self.fields.next() else { return Ok(None) };
        let RowReader { sheet, failure } = self.row;
        let value = seed.deserialize(sheet.cell(column));
        value.map(Some).inspect_err(|why| *failure = Some(sheet.bad_cell(name, why)))
    }
}
