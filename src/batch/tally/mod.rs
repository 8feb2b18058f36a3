//! Exact histograms of outcomes, which add up across runs.
