//! The pictures and sentences that the `taquin` command and the Python package share.
//!
//! This crate has no public interface: they pin its exact version, and anything in it may change.
#![allow(missing_docs)]

#[doc(hidden)]
pub mod film;
#[doc(hidden)]
pub mod stage;
#[doc(hidden)]
pub mod svg;
#[doc(hidden)]
pub mod tree;
#[doc(hidden)]
pub mod words;
