//! Testing other people's solutions and test data.
