//! Statistics and pages made from results.
