//! How much memory this process may use.

use std::path::Path;

use once_cell::race::OnceBox;

const PROCESS_LIMITS: &str = "/proc/self/limits";
const ADDRESS_SPACE: &str = "Max address space";

/// What is assumed where the system does not say, as in a browser.
const ASSUMED_BYTES: u64 = 512 << 20;

/// Free memory, or the limit of the container or of the process where that is lower.
pub(crate) fn available_memory() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    let free = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    let limits = linux_limits(|path| std::fs::read_to_string(path).ok());
    free.into_iter().chain(limits).min().unwrap_or(ASSUMED_BYTES)
}

/// The limit that `ulimit -v` has set, if any. It is read once.
pub(crate) fn address_space() -> Option<u64> {
    static LIMIT: OnceBox<Option<u64>> = OnceBox::new();
    let read = || process_limit(&std::fs::read_to_string(PROCESS_LIMITS).ok()?, ADDRESS_SPACE);
    *LIMIT.get_or_init(|| Box::new(read()))
}

/// The soft limit of that name, in the text of [`PROCESS_LIMITS`].
fn process_limit(text: &str, name: &str) -> Option<u64> {
    number(text.lines().find_map(|line| line.strip_prefix(name))?)
}

fn number(text: &str) -> Option<u64> {
    text.split_whitespace().next()?.parse().ok()
}

/// The limits from `ulimit`, and those of our control group and each one above it.
/// (`sysinfo` looks at the root group only.)
fn linux_limits(read: impl Fn(&Path) -> Option<String>) -> Vec<u64> {
    let own = read(Path::new(PROCESS_LIMITS)).unwrap_or_default();
    let mut limits = Vec::from_iter(
        [ADDRESS_SPACE, "Max data size"].into_iter().filter_map(|name| process_limit(&own, name)),
    );
    for line in read(Path::new("/proc/self/cgroup")).unwrap_or_default().lines() {
        let (root, file, group) = match line.splitn(3, ':').collect::<Vec<_>>()[..] {
            [_, "", group] => ("/sys/fs/cgroup", "memory.max", group),
            [_, "memory", group] => ("/sys/fs/cgroup/memory", "memory.limit_in_bytes", group),
            _ => continue,
        };
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            limits.extend(read(&Path::new(root).join(group).join(file)).and_then(|t| number(&t)));
        }
    }
    limits
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn finds_the_limits_of_nested_groups_and_of_the_process() {
        let read = |path: &Path| {
            let text = match path.to_str()? {
                "/proc/self/limits" => "Max data size  unlimited unlimited\nMax address space  7 9",
                "/proc/self/cgroup" => "0::/pod/box\n3:cpu:/other\n4:memory:/old\n",
                "/sys/fs/cgroup/pod/box/memory.max" => "max\n",
                "/sys/fs/cgroup/pod/memory.max" => "300\n",
                "/sys/fs/cgroup/memory/memory.limit_in_bytes" => "500\n",
                _ => return None,
            };
            Some(text.to_owned())
        };
        assert_eq!(linux_limits(read), [7, 300, 500]);
    }
}
