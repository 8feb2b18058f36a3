//! The starts that end, found by undoing moves from every ending.
