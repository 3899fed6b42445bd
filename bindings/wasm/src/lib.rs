//! The library as the browser game and the JavaScript package see it. Only plain data crosses, so that
//! results can pass between a worker and the page, and tsify writes its TypeScript types, except for
//! those in `reports.d.ts`. This is not a public interface.

mod board;
mod data;
mod game;
mod lessons;
#[cfg(feature = "full")]
mod package;
mod puzzle;
mod reading;
mod reports;
mod solver;
mod study;
