//! Counts the instructions of a trace under callgrind, and fails if the baseline is a slower rival than
//! ReHLDS's own code. Needs `valgrind` and `HULLTRACE_CORPUS`.

use hulltrace_tests::data;
use hulltrace_tests::workload::{MAPS, Workload};
use std::process::{Command, ExitCode};

/// ReHLDS's instructions a trace on the same queries (callgrind, x86-64, -O3), in the order of [`WORK`].
const REHLDS: [[u64; 4]; 2] = [[734, 1348, 1738, 2774], [600, 2551, 1204, 4701]];

const WORK: [[&str; 2]; 4] = [["short", "world"], ["short", "models"], ["long", "world"], ["long", "models"]];

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    if let [side, map, length, scope] = &arguments[..] {
        let work = Workload::load(map, length, scope == "models");
        if side == "baseline" {
            work.run_baseline()
        } else {
            work.run_single()
        }
        println!("{}", work.queries.len());
        return ExitCode::SUCCESS;
    }

    let mut code = ExitCode::SUCCESS;
    println!("| Map | Work | ReHLDS | Baseline | Ours |\n|---|---|---|---|---|");
    for (map, limits) in MAPS.into_iter().zip(REHLDS) {
        for ([length, scope], limit) in WORK.into_iter().zip(limits) {
            // ReHLDS was counted on the corpus's own queries, so seeded ones will not do.
            data::corpus(&format!("bsp/vectors/{map}.{length}.csv"));
            let [baseline, ours] = ["baseline", "single"].map(|side| count([side, map, length, scope]));
            println!("| `{map}` | {length}, {scope} | {limit} | {baseline} | {ours} |");
            if baseline > limit {
                eprintln!("the baseline takes more instructions than ReHLDS");
                code = ExitCode::FAILURE;
            }
        }
    }
    code
}

/// Runs this program on one workload under callgrind, counting only inside the timed function.
fn count(arguments: [&str; 4]) -> u64 {
    let profile = std::env::temp_dir().join(format!("hulltrace-callgrind-{}", std::process::id()));
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", &format!("--toggle-collect=*Workload*run_{}*", arguments[0])])
        .arg(format!("--callgrind-out-file={}", profile.display()))
        .arg(std::env::current_exe().unwrap())
        .args(arguments)
        .output()
        .expect("valgrind must be installed");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let text = std::fs::read_to_string(&profile).unwrap();
    std::fs::remove_file(&profile).unwrap();

    let total: u64 = text.lines().find_map(|line| line.strip_prefix("totals: ")).unwrap().trim().parse().unwrap();
    let queries: u64 = String::from_utf8_lossy(&output.stdout).trim().parse().unwrap();
    assert!(total > queries, "callgrind did not find the timed function");
    total.div_ceil(queries)
}
