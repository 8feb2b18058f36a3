//! The library, called as its users call it. These tests need no feature.

mod jobs;
mod one_game;
mod reading;
