//! Boards, options and exceptions, between Java's forms and the library's.

use std::fmt::Display;
use std::time::Duration;

use jni::errors::{Error, Result};
use jni::objects::{JIntArray, JObject, JObjectArray, JString};
use jni::strings::{JNIStr, JNIString};
use jni::sys::jint;
use jni::{Env, jni_sig, jni_str};
use taquin::{Board, Goal, Metric, Options, Size, SizeError, Target};

pub type Rows<'a> = JObjectArray<'a, JIntArray<'a>>;

pub fn throw(env: &mut Env, class: &JNIStr, message: impl ToString) -> Error {
    env.throw_new(class, JNIString::from(message.to_string())).err().unwrap_or(Error::JavaException)
}

pub fn invalid(env: &mut Env, message: impl ToString) -> Error {
    throw(env, jni_str!("java/lang/IllegalArgumentException"), message)
}

/// For a call that a limit has left without a result.
pub fn unfinished(env: &mut Env, message: impl ToString) -> Error {
    throw(env, jni_str!("java/lang/IllegalStateException"), message)
}

pub fn read_board(env: &mut Env, source: &Rows) -> Result<Board> {
    if source.is_null() {
        return Err(invalid(env, "the board is null"));
    }
    read_rows(env, source)?.map_err(|fault| invalid(env, fault))
}

/// The inner error says why the rows are no board.
fn read_rows(env: &mut Env, source: &Rows) -> Result<std::result::Result<Board, String>> {
    let (mut rows, mut cells) = (Vec::new(), 0);
    for index in 0..source.len(env)? {
        let row = source.get_element(env, index)?;
        if row.is_null() {
            return Ok(Err(format!("row {} is null", index + 1)));
        }
        let length = row.len(env)?;
        cells += length.max(1);
        if cells > Size::MAX_CELLS {
            return Ok(Err(SizeError::TooLarge.to_string()));
        }
        let mut tiles = vec![0; length];
        row.get_region(env, 0, &mut tiles)?;
        env.delete_local_ref(row);
        rows.push(tiles);
    }
    Ok(Board::from_rows(&rows).map_err(|error| error.to_string()))
}

/// The goal of a `taquin.Options`.
pub fn read_goal(env: &mut Env, options: &JObject) -> Result<Goal> {
    if options.is_null() {
        return Err(invalid(env, "the options are null"));
    }
    let rows = env.get_field(options, jni_str!("goalBoard"), jni_sig!("[[I"))?.l()?;
    if rows.is_null() {
        return match read_choice(env, options, jni_str!("goalName"))? {
            Target::Goal(goal) => Ok(goal),
            _ => unreachable!("each of Java's named goals is a plain board"),
        };
    }
    let rows = env.cast_local::<Rows>(rows)?;
    let board = read_rows(env, &rows)?;
    board.map(Goal::Board).map_err(|fault| invalid(env, format_args!("goal: {fault}")))
}

/// All of a `taquin.Options`. A scrambler takes its metric apart from the rest.
pub fn read_options(env: &mut Env, source: &JObject) -> Result<(Options, Metric)> {
    let goal = read_goal(env, source)?;
    let mode = read_choice(env, source, jni_str!("mode"))?;
    let metric = read_choice(env, source, jni_str!("metric"))?;
    let mut options = Options::new().goal(goal).mode(mode).metric(metric);
    let nanoseconds = env.get_field(source, jni_str!("nanoseconds"), jni_sig!("J"))?.j()?;
    // A negative number stands for no limit.
    if let Ok(nanoseconds) = u64::try_from(nanoseconds) {
        options = options.time_limit(Duration::from_nanos(nanoseconds));
    }
    Ok((options, metric))
}

/// Parses a field that holds the name of one of the library's choices.
fn read_choice<T: std::str::FromStr<Err: Display>>(
    env: &mut Env,
    options: &JObject,
    field: &JNIStr,
) -> Result<T> {
    let name = env.get_field(options, field, jni_sig!("Ljava/lang/String;"))?.l()?;
    let name = env.cast_local::<JString>(name)?.try_to_string(env)?;
    name.parse().map_err(|error| invalid(env, error))
}

pub fn new_tiles<'a>(env: &mut Env<'a>, tiles: &[u16]) -> Result<JIntArray<'a>> {
    let array = JIntArray::new(env, tiles.len())?;
    array.set_region(env, 0, &Vec::from_iter(tiles.iter().copied().map(jint::from)))?;
    Ok(array)
}

pub fn new_rows<'a>(env: &mut Env<'a>, board: &Board) -> Result<Rows<'a>> {
    let rows = Rows::new(env, board.size().rows(), JIntArray::null())?;
    for (index, tiles) in board.rows().enumerate() {
        let row = new_tiles(env, tiles)?;
        rows.set_element(env, index, &row)?;
        env.delete_local_ref(row);
    }
    Ok(rows)
}
