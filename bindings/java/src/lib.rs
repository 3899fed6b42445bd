//! The native methods of `taquin.Taquin`. A panic becomes a `RuntimeException`.
//!
//! The jar's classes come as arguments, and are never looked up by name. That would ask the thread's
//! context class loader first, which may have another copy of the jar.

mod convert;

use std::sync::LazyLock;

use jni::errors::{Result, ThrowRuntimeExAndDefault};
use jni::objects::{JClass, JObject};
use jni::sys::{jint, jlong};
use jni::{Env, EnvUnowned, JValue, jni_mangle, jni_sig, jni_str};
use taquin::{Board, Notation, Options, ScrambleError, Size, SolveError, Solver, Stop};

use convert::{
    Rows, invalid, new_rows, new_tiles, read_board, read_goal, read_options, throw, unfinished,
};

static SOLVER: LazyLock<Solver> = LazyLock::new(Solver::new);

/// Unless it `is_brief`, the work runs on a thread of our own, as a Java thread's stack may be small,
/// while this one watches for an interrupt. `class` is `taquin.Taquin`.
fn run<T: Send>(
    env: &mut Env,
    class: &JClass,
    is_brief: bool,
    work: impl FnOnce(&Stop) -> T + Send,
) -> Result<T> {
    let stop = Stop::new();
    let is_interrupted = || {
        let flag = env.call_static_method(class, jni_str!("isInterrupted"), jni_sig!("()Z"), &[]);
        flag.and_then(|flag| flag.z()).unwrap_or(true)
    };
    let result =
        if is_brief { work(&stop) } else { stop.supervise(|| work(&stop), is_interrupted) };
    if stop.is_stopped() {
        let class = jni_str!("java/util/concurrent/CancellationException");
        return Err(throw(env, class, "the thread was interrupted"));
    }
    Ok(result)
}

/// Puts a question about a board to the solver.
fn ask<T: Send>(
    env: &mut Env,
    class: &JClass,
    rows: &Rows,
    options: Options,
    question: impl FnOnce(&Solver, &Board, &Options) -> std::result::Result<T, SolveError> + Send,
) -> Result<T> {
    let board = read_board(env, rows)?;
    let work = |stop: &Stop| question(&SOLVER, &board, &options.stop(stop));
    run(env, class, board.size().is_brief(), work)?.map_err(|error| match error {
        SolveError::Limit(_) => unfinished(env, error),
        _ => invalid(env, error),
    })
}

fn or_minus_one(length: Option<usize>) -> jint {
    length.map_or(-1, |length| length as jint)
}

/// `Taquin.slidingPuzzle`
#[jni_mangle("taquin.Taquin", "slidingPuzzle")]
pub fn sliding_puzzle<'a>(mut env: EnvUnowned<'a>, class: JClass<'a>, tray: Rows<'a>) -> jint {
    env.with_env(|env| {
        ask(env, &class, &tray, Options::new(), Solver::shortest_length).map(or_minus_one)
    })
    .resolve::<ThrowRuntimeExAndDefault>()
}

/// `Taquin.nativeSolve`
#[jni_mangle("taquin.Taquin", "nativeSolve")]
pub fn solve<'a>(
    mut env: EnvUnowned<'a>,
    class: JClass<'a>,
    board: Rows<'a>,
    options: JObject<'a>,
    answer_class: JClass<'a>,
) -> JObject<'a> {
    env.with_env(|env| -> Result<JObject> {
        let (options, _) = read_options(env, &options)?;
        let answer = ask(env, &class, &board, options, Solver::solve)?;
        if let (None, Some(limit)) = (answer.moves(), answer.limit()) {
            return Err(unfinished(env, limit));
        }
        let moves = env.new_string(Notation::Tile.letters(answer.moves().unwrap_or_default()))?;
        let tiles = new_tiles(env, &answer.tiles().unwrap_or_default())?;
        let fields = [
            JValue::Object(&moves),
            JValue::Object(&tiles),
            JValue::Int(or_minus_one(answer.length())),
            JValue::Int(or_minus_one(answer.lower_bound())),
        ];
        env.new_object(&answer_class, jni_sig!("(Ljava/lang/String;[III)V"), &fields)
    })
    .resolve::<ThrowRuntimeExAndDefault>()
}

/// `Taquin.nativeCheck`
#[jni_mangle("taquin.Taquin", "nativeCheck")]
pub fn check<'a>(
    mut env: EnvUnowned<'a>,
    _: JClass<'a>,
    board: Rows<'a>,
    options: JObject<'a>,
    check_class: JClass<'a>,
) -> JObject<'a> {
    env.with_env(|env| -> Result<JObject> {
        let goal = read_goal(env, &options)?;
        let check = read_board(env, &board)?.check(&goal).map_err(|error| invalid(env, error))?;
        let reason = env.new_string(&check.reason)?;
        let swap = new_tiles(env, &check.swap.map_or(Vec::new(), |(a, b)| vec![a, b]))?;
        let fields = [JValue::Bool(check.solvable), JValue::Object(&reason), JValue::Object(&swap)];
        env.new_object(&check_class, jni_sig!("(ZLjava/lang/String;[I)V"), &fields)
    })
    .resolve::<ThrowRuntimeExAndDefault>()
}

/// `Taquin.nativeScramble`. A negative distance stands for any.
#[jni_mangle("taquin.Taquin", "nativeScramble")]
pub fn scramble<'a>(
    mut env: EnvUnowned<'a>,
    class: JClass<'a>,
    rows: jint,
    columns: jint,
    seed: jlong,
    distance: jint,
    options: JObject<'a>,
) -> Rows<'a> {
    env.with_env(|env| -> Result<Rows> {
        let size = Size::new(rows.max(0) as usize, columns.max(0) as usize)
            .map_err(|error| invalid(env, error))?;
        let (options, metric) = read_options(env, &options)?;
        let distance = usize::try_from(distance).ok();
        let draw = |stop: &Stop| {
            let mut scrambler = SOLVER.scrambler(size, seed as u64, &options.stop(stop))?;
            if let Some(distance) = distance {
                scrambler = scrambler.distance(distance).metric(metric);
            }
            scrambler.draw()
        };
        let board = run(env, &class, distance.is_none(), draw)?.map_err(|error| match error {
            ScrambleError::Limit(_) => unfinished(env, error),
            _ => invalid(env, error),
        })?;
        new_rows(env, &board)
    })
    .resolve::<ThrowRuntimeExAndDefault>()
}
