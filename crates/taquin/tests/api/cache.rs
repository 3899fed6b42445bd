use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};

use taquin::{BuildError, Cache, Event};
use tempfile::TempDir;

use super::*;

type Log = Arc<Mutex<Vec<String>>>;

/// A solver on the cache in `folder`, and its notices.
fn logged(folder: &Path) -> (Solver, Log) {
    let log = Log::default();
    let writer = log.clone();
    let solver = solver().with_cache(Some(Cache::at(folder))).on_event(move |event| {
        writer.lock().unwrap().push(match event {
            Event::Stored(file) => file.path().file_name().unwrap().to_string_lossy().into(),
            Event::NotStored { .. } => "not stored".into(),
            Event::Damaged { error, .. } => error.to_string(),
            _ => return,
        });
    });
    (solver, log)
}

fn notices_of_a_run(folder: &Path) -> Vec<String> {
    let (solver, log) = logged(folder);
    assert_eq!(solver.solve(&board(TYPICAL), &Options::new()).unwrap().length(), Some(52));
    log.lock().unwrap().clone()
}

const SMALL: &str = "taquin-4x4-gap16-level5.table";

#[test]
fn any_damage_is_noticed_and_mended() {
    let folder = TempDir::new().unwrap();
    let (cache, path) = (Cache::at(folder.path()), folder.path().join(SMALL));
    assert_eq!(notices_of_a_run(folder.path()), [SMALL]);
    assert_eq!(notices_of_a_run(folder.path()), [""; 0]);
    let sound = fs::read(&path).unwrap();
    let flipped = |at: usize| [&sound[..at], &[sound[at] ^ 1], &sound[at + 1..]].concat();
    for (bytes, cause) in [
        (flipped(0), "not the table"),
        (flipped(8), "version"),
        (flipped(16), "not the table"),
        (flipped(24), "checksum"),
        (flipped(32), "checksum"),
        (flipped(sound.len() - 1), "checksum"),
        (sound[..sound.len() - 1].to_vec(), "length"),
        ([&sound[..], &[0]].concat(), "length"),
        (Vec::new(), "length"),
    ] {
        fs::write(&path, bytes).unwrap();
        assert!(cache.list().unwrap()[0].verify().unwrap_err().to_string().contains(cause));
        let notices = notices_of_a_run(folder.path());
        assert!(notices[0].contains(cause) && notices[1] == SMALL, "{notices:?}");
        assert!(fs::read(&path).unwrap() == sound && cache.list().unwrap()[0].verify().is_ok());
    }
    // A sound file under another table's name.
    fs::rename(&path, folder.path().join("taquin-4x4-gap16-level6.table")).unwrap();
    assert!(notices_of_a_run(folder.path())[0].contains("not the table"));
}

#[test]
fn a_folder_that_cannot_be_written_costs_only_the_storing() {
    let folder = TempDir::new().unwrap();
    let blocked = folder.path().join("file");
    fs::write(&blocked, "").unwrap();
    assert_eq!(notices_of_a_run(&blocked.join("below")), ["not stored"]);
    let error = logged(&blocked).0.build_tables(size("3x3"), &Options::new()).unwrap_err();
    assert!(matches!(error, BuildError::Store { .. }));

    // The write works and the rename fails: nothing may be left behind.
    fs::create_dir(folder.path().join(SMALL)).unwrap();
    assert_eq!(notices_of_a_run(folder.path())[1], "not stored");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    assert_eq!(notices_of_a_run(&folder.path().join("new/deep")), [SMALL]);
}

#[test]
fn tables_grow_with_the_work_and_within_the_memory() {
    for (megabytes, levels) in [(1, "5"), (50, "56"), (150, "567")] {
        let folder = TempDir::new().unwrap();
        let (solver, log) = logged(folder.path());
        let solver = solver.with_memory(megabytes << 20);
        solver.solve(&board(HARD), &Options::new().node_limit(30_000_000)).unwrap();
        let stored: String = log.lock().unwrap().iter().map(|name| &name[22..23]).collect();
        assert_eq!(stored, levels);
    }
}

#[test]
fn clearing_spares_other_files_and_live_writers() {
    let folder = TempDir::new().unwrap();
    notices_of_a_run(folder.path());
    let live = format!("{SMALL}.Ef34Gh.partial");
    let mut others = [
        "notes.table",
        "a.1-0.partial",
        "taquin-4x4-gap16-level9.table",
        "taquin-9x9-gap1-level5.table",
        &live,
    ];
    for name in others.iter().chain([&&*format!("{SMALL}.Ab12Cd.partial")]) {
        fs::write(folder.path().join(name), "x").unwrap();
    }
    let writer = fs::File::open(folder.path().join(&live)).unwrap();
    writer.lock().unwrap();
    assert_eq!(Cache::at(folder.path()).clear().unwrap().len(), 1);
    let mut left: Vec<_> =
        fs::read_dir(folder.path()).unwrap().map(|entry| entry.unwrap().file_name()).collect();
    left.sort();
    others.sort_unstable();
    assert_eq!(left, others);
}

#[test]
fn a_solver_waits_for_the_process_that_is_building_its_tables() {
    const LARGER: &str = "taquin-4x4-gap16-level6.table";
    let [elsewhere, folder] = [(); 2].map(|()| TempDir::new().unwrap());
    let modest = |folder: &TempDir| {
        let (solver, log) = logged(folder.path());
        (solver.with_memory(30 << 20), log)
    };
    modest(&elsewhere).0.build_tables(size("4x4"), &Options::new()).unwrap();
    // The test plays the other process, which stores the tables once this one has come to need them.
    let reserved = fs::File::create(folder.path().join(format!("{LARGER}.reserved.partial")));
    let (reserved, (solver, log)) = (reserved.unwrap(), modest(&folder));
    reserved.lock().unwrap();
    std::thread::scope(|scope| {
        scope.spawn(|| {
            while log.lock().unwrap().is_empty() {
                std::thread::yield_now();
            }
            std::thread::sleep(std::time::Duration::from_millis(300));
            fs::rename(elsewhere.path().join(LARGER), folder.path().join(LARGER)).unwrap();
            reserved.unlock().unwrap();
        });
        let hard = solver.solve(&board(HARD), &Options::new().node_limit(20_000_000));
        assert!(hard.unwrap().nodes() > 20_000_000);
    });
    assert_eq!(*log.lock().unwrap(), [SMALL]);
}

#[test]
fn a_clone_with_other_threads_shares_the_tables() {
    let folder = TempDir::new().unwrap();
    let (solver, log) = logged(folder.path());
    for solver in [solver.clone().with_threads(1), solver] {
        assert_eq!(solver.shortest_length(&board(TYPICAL), &Options::new()), Ok(Some(52)));
        Cache::at(folder.path()).clear().unwrap();
    }
    assert_eq!(*log.lock().unwrap(), [SMALL]);
}
