//! scratch
use taquin_vision::*;
fn main() {
    let a: Vec<String> = std::env::args().collect();
    let (dir, mode) = (&a[1], a[2].as_str());
    let load = |f: &str| Image::decode(&std::fs::read(format!("{dir}/{f}")).unwrap()).unwrap();
    let t = std::fs::read_to_string(format!("{dir}/boards.tsv")).unwrap();
    let rows: Vec<Vec<&str>> = t.lines().filter(|l| !l.starts_with('#') && !l.starts_with("file")).map(|l| l.split('\t').collect()).collect();
    let (mut n, mut ok, mut okd, mut bad, mut silent, mut none, mut time, mut worst, mut grid) = (0, 0, 0, 0, 0, 0, 0.0, 0.0f64, 0);
    for (i, r) in rows.iter().enumerate() {
        if a.len() > 3 && !a[3..].iter().any(|p| r[0].starts_with(p.as_str())) { continue }
        let truth: Vec<Vec<u32>> = r[1].split('/').map(|x| x.split([',', ' ']).filter(|x| !x.is_empty()).map(|x| x.parse().unwrap_or(0)).collect()).collect();
        let size = taquin::Size::new(truth.len(), truth[0].len()).unwrap();
        let truth = truth.concat(); if mode.contains('m') && (truth.len() > 36 || r[3].starts_with("photo")) { continue }
        let pf = if mode.contains('x') { rows[(i + 1) % rows.len()].get(4) } else { r.get(4) }.copied().unwrap_or("");
        if !mode.contains('p') && pf.len() < 2 { continue }
        let im = load(r[0]);
        let h = if mode.contains('s') { Hints::new().size(size) } else { Hints::new() };
        let pic = (!mode.contains('p')).then(|| load(pf));
        let t0 = cpu();
        let res = match &pic { Some(p) => read_picture(&im, p, &h), None => propose_picture(&im, &h) };
        let dt = cpu() - t0; time += dt; worst = worst.max(dt); n += 1;
        match res {
            Err(_) => { none += 1; if !mode.contains('x') {println!("{} NONE {}", r[0], r[3])} }
            Ok(rd) => {
                let v = |g: taquin::Grid| g.cells().iter().map(|c| c.to_string().parse().unwrap_or(0)).collect::<Vec<u32>>();
                let (b, g) = (v(rd.board()), v(rd.goal().unwrap()));
                let same = rd.board().size() == size;
                let wrong = if same { truth.iter().zip(&b).filter(|&(&t, &b)| if t == 0 { b != 0 } else { b == 0 || (t != b && g[t as usize - 1] != b) }).count() } else { 999 };
                if same && truth.iter().position(|&t| t == 0) == b.iter().position(|&t| t == 0) { grid += 1 }
                let u = rd.uncertain().len();
                if wrong == 0 { ok += 1; if u > 0 { okd += 1; if mode.contains('v') { println!("{} doubt {u} {}", r[0], r[3]) } } } else { bad += 1; if u == 0 { silent += 1 }
                  if !mode.contains('q') || u == 0 { println!("{} {} wrong {wrong}/{} doubt {u} {}", r[0], if u == 0 { "SILENT" } else { "" }, truth.len(), r[3]); }
                  if a.len() > 3 { println!("{truth:?}\n{b:?}") } }
            }
        }
    }
    println!("{dir} {mode}: n {n} right {ok} (doubted {okd}) wrong {bad} (silent {silent}) none {none} gridgap {grid} mean {:.3}s worst {worst:.3}s", time / n as f64);
}
fn cpu() -> f64 { std::fs::read_to_string("/proc/self/stat").unwrap().split(' ').skip(13).take(2).map(|x| x.parse::<f64>().unwrap()).sum::<f64>() / 100.0 }
