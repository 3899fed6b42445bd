//! Imports in the library point one way: down the list of folders, and never in a circle between the
//! files of a folder.
//!
//! The check reads paths from the source's tokens, so it sees those in macros and not those in comments.
//! It cannot see a call to a method that another file adds to a type.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::path::Path;

use proc_macro2::{Delimiter, TokenStream, TokenTree};

/// The modules of `src`, from the top. Each may name only those after it, and `lib.rs` may name any.
const LAYERS: [&str; 20] = [
    "api", "report", "moves", "coach", "generate", "study", "variant", "solver", "proof", "engine",
    "answer", "beam", "optimal", "pdb", "method", "text", "puzzle", "board", "limits", "platform",
];

/// A path from the root of the crate, such as `["board", "size", "Size"]`.
type Names = Vec<String>;

/// Each file's text, by the module that it holds.
type Sources = BTreeMap<Names, String>;

/// For each module, the siblings that it or any module inside it imports from.
type Imports = BTreeMap<Names, BTreeSet<Names>>;

/// The module in a file, given the file's path inside `src`.
fn module_of(file: &Path) -> Names {
    let file = file.with_extension("");
    let names = file.iter().map(|name| name.to_str().unwrap().to_owned());
    names.filter(|name| name != "mod" && file != Path::new("lib")).collect()
}

fn read_sources(root: &Path) -> Sources {
    let paths = walkdir::WalkDir::new(root).into_iter().map(|entry| entry.unwrap().into_path());
    let files = paths.filter(|path| path.extension().is_some_and(|extension| extension == "rs"));
    let read = |file: &Path| std::fs::read_to_string(file).unwrap();
    files.map(|file| (module_of(file.strip_prefix(root).unwrap()), read(&file))).collect()
}

/// What follows `::`, if the tokens start with that.
fn after_separator(tokens: &[TokenTree]) -> Option<&[TokenTree]> {
    match tokens {
        [TokenTree::Punct(a), TokenTree::Punct(b), rest @ ..]
            if a.as_char() == ':' && b.as_char() == ':' =>
        {
            Some(rest)
        }
        _ => None,
    }
}

/// Follows the path at the start of `tokens` from `base`. A path with braces has several ends.
fn resolve(tokens: &[TokenTree], mut base: Names) -> Vec<Names> {
    match tokens {
        [TokenTree::Ident(name), rest @ ..] => {
            match name.to_string().as_str() {
                "crate" => base.clear(),
                "super" => _ = base.pop(),
                "self" => {}
                name => base.push(name.to_owned()),
            }
            match after_separator(rest) {
                Some(rest) => resolve(rest, base),
                None => vec![base],
            }
        }
        [TokenTree::Group(group), ..] if group.delimiter() == Delimiter::Brace => {
            let inside: Vec<_> = group.stream().into_iter().collect();
            let is_comma = |token: &_| matches!(token, TokenTree::Punct(p) if p.as_char() == ',');
            let branches = inside.split(is_comma).filter(|branch| !branch.is_empty());
            branches.flat_map(|branch| resolve(branch, base.clone())).collect()
        }
        // The path ends in `*` or in type arguments.
        _ => vec![base],
    }
}

/// Every path in `code` that starts with `crate`, `super` or `self`, where `code` lies in `module`.
fn paths_in(code: TokenStream, module: &Names) -> Vec<Names> {
    let tokens: Vec<_> = code.into_iter().collect();
    let mut paths = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let before = &tokens[at.saturating_sub(2)..at];
        match (before, token) {
            // The path to the left of `::` has covered this token.
            _ if after_separator(before).is_some() => {}
            // A visibility, such as `pub(in crate::solver)`, imports nothing.
            ([.., TokenTree::Ident(word)], TokenTree::Group(_)) if word == "pub" => {}
            ([TokenTree::Ident(word), name], TokenTree::Group(body)) if word == "mod" => {
                let inner = [&module[..], &[name.to_string()]].concat();
                paths.extend(paths_in(body.stream(), &inner));
            }
            (_, TokenTree::Group(group)) => paths.extend(paths_in(group.stream(), module)),
            (_, TokenTree::Ident(word))
                if ["crate", "super", "self"].iter().any(|start| word == start)
                    && after_separator(&tokens[at + 1..]).is_some() =>
            {
                paths.extend(resolve(&tokens[at..], module.clone()));
            }
            _ => {}
        }
    }
    paths
}

/// The shortest circle of imports that leads from `start` back to it, by breadth-first search.
fn circle_through<'a>(start: &'a Names, imports: &'a Imports) -> Option<Vec<&'a Names>> {
    let (mut trails, mut seen) = (VecDeque::from([vec![start]]), BTreeSet::new());
    while let Some(trail) = trails.pop_front() {
        for next in imports.get(trail[trail.len() - 1]).into_iter().flatten() {
            if next == start {
                return Some(trail);
            }
            if seen.insert(next) {
                trails.push_back([&trail[..], &[next]].concat());
            }
        }
    }
    None
}

/// A sentence for each broken rule, in alphabetical order.
fn faults(sources: &Sources, layers: &[&str]) -> Vec<String> {
    let rank =
        |path: &Names| layers.iter().position(|layer| path.first().is_some_and(|n| n == layer));
    let (mut faults, mut imports) = (BTreeSet::new(), Imports::new());
    for (module, text) in sources.iter().filter(|(module, _)| !module.is_empty()) {
        let Some(own_rank) = rank(module) else {
            faults.insert(format!("{} is not in the list of layers", module[0]));
            continue;
        };
        for path in paths_in(text.parse().unwrap(), module) {
            let what = format!("{} names crate::{}", module.join("::"), path.join("::"));
            match rank(&path) {
                None => _ = faults.insert(format!("{what}, which is in no layer")),
                Some(rank) if rank < own_rank => _ = faults.insert(format!("{what}, above it")),
                Some(rank) if rank > own_rank => {}
                Some(_) => {
                    // The two paths part at a pair of siblings, unless one lies inside the other. A
                    // name that has no file is the parent's own, and does not count.
                    let fork = module.iter().zip(&path).position(|(ours, theirs)| ours != theirs);
                    if let Some(fork) = fork.filter(|&fork| sources.contains_key(&path[..=fork])) {
                        let siblings = imports.entry(module[..=fork].to_vec()).or_default();
                        siblings.insert(path[..=fork].to_vec());
                    }
                }
            }
        }
    }
    for mut circle in imports.keys().filter_map(|start| circle_through(start, &imports)) {
        // A circle is found from each of its files, and is worded the same from all of them.
        let first = (0..circle.len()).min_by_key(|&at| circle[at]).unwrap();
        circle.rotate_left(first);
        let names: Vec<_> = circle.iter().map(|module| module.join("::")).collect();
        faults.insert(format!("{} -> {} is a circle", names.join(" -> "), names[0]));
    }
    faults.into_iter().collect()
}

#[test]
fn imports_point_one_way() {
    let sources = read_sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    assert!(sources.contains_key(&module_of(Path::new("board/mod.rs"))));
    let faults = faults(&sources, &LAYERS);
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

/// The faults of a small crate with two layers, `high` and `low`.
fn faults_of(files: &[(&str, &str)]) -> Vec<String> {
    let sources = files.iter().map(|&(file, text)| (module_of(Path::new(file)), text.to_owned()));
    faults(&sources.collect(), &["high", "low"])
}

#[test]
fn the_check_finds_every_route_upward() {
    for code in [
        "use crate::high::A;",
        "use crate::{low::B, high::{A as C},};",
        "use {crate::high::A, std::fmt};",
        "use super::super::high::A;",
        "use self::super::{super::high::A};",
        "mod tests { use super::super::super::high::A; }",
        "fn f(a: crate::high::A) {}",
        "fn f() { assert!(crate::high::A::<u8>()); }",
        "macro_rules! m { () => { $crate::high::A } }",
    ] {
        let faults = faults_of(&[("low/a.rs", code)]);
        assert_eq!(faults, ["low::a names crate::high::A, above it"], "{code}");
    }
    for (file, code, fault) in [
        ("high/a.rs", "use crate::B;", "high::a names crate::B, which is in no layer"),
        ("low/mod.rs", "use super::B;", "low names crate::B, which is in no layer"),
        ("low.rs", "use crate::*;", "low names crate::, which is in no layer"),
        ("other/a.rs", "", "other is not in the list of layers"),
    ] {
        assert_eq!(faults_of(&[(file, code)]), [fault]);
    }
}

#[test]
fn the_check_finds_circles_through_other_files_and_folders() {
    let faults = faults_of(&[
        ("low/a.rs", "use super::{b::B, d::D};"),
        ("low/b/mod.rs", ""),
        ("low/b/inner.rs", "use crate::low::c::C;"),
        ("low/c.rs", "fn f() { super::a::f() }"),
        ("low/d.rs", ""),
    ]);
    assert_eq!(faults, ["low::a -> low::b -> low::c -> low::a is a circle"]);
}

#[test]
fn the_check_allows_comments_visibilities_and_the_names_of_a_parent() {
    let faults = faults_of(&[
        ("lib.rs", "pub use crate::high::A;"),
        ("high/mod.rs", "use crate::low::a::A;"),
        ("low/mod.rs", "pub use self::{a::A, b::B};"),
        ("low/a.rs", "/// See [`crate::A`].\npub(in crate::low) use super::b::B; // crate::high"),
        ("low/b.rs", "pub(crate) use super::A; mod tests { use super::*; }"),
    ]);
    assert_eq!(faults, [""; 0]);
}
