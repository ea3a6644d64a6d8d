//! The memory that Linux's control groups leave this process.
//!
//! A group's limit is shared by all the groups under it. So what is left is the least, over the process's group and those
//! above it, of the limit less what that whole group uses. Cached files do not count as used, because they make way.

use std::fs;
use std::path::Path;

/// Where one version of control groups keeps its figures.
struct Files {
    mount: &'static str,
    limit: &'static str,
    usage: &'static str,
    /// Lines of `memory.stat`.
    cache: [&'static str; 2],
}

const VERSION_1: Files = Files {
    mount: "sys/fs/cgroup/memory",
    limit: "memory.limit_in_bytes",
    usage: "memory.usage_in_bytes",
    cache: ["total_active_file", "total_inactive_file"],
};
const VERSION_2: Files = Files {
    mount: "sys/fs/cgroup",
    limit: "memory.max",
    usage: "memory.current",
    cache: ["active_file", "inactive_file"],
};

/// The bytes that are left, if any group has a limit. `root` is the file system's.
pub(super) fn free_memory(root: &Path) -> Option<u64> {
    let free_under = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
        let files = match controllers {
            "" => &VERSION_2,
            _ => controllers.split(',').any(|controller| controller == "memory").then_some(&VERSION_1)?,
        };
        // In a container, the groups that are named may be hidden, with its own at the top.
        let groups = Path::new(group.trim_start_matches('/')).ancestors();
        groups.filter_map(|group| files.free_in(&root.join(files.mount).join(group))).min()
    };
    fs::read_to_string(root.join("proc/self/cgroup")).ok()?.lines().filter_map(free_under).min()
}

impl Files {
    fn free_in(&self, group: &Path) -> Option<u64> {
        let read = |name: &str| fs::read_to_string(group.join(name)).unwrap_or_default();
        let (limit, usage): (u64, u64) = (read(self.limit).trim().parse().ok()?, read(self.usage).trim().parse().ok()?);
        let statistics = read("memory.stat");
        let figures = statistics.lines().filter_map(|line| line.split_once(' '));
        let cached =
            figures.filter(|(key, _)| self.cache.contains(key)).filter_map(|(_, bytes)| bytes.parse::<u64>().ok());
        Some(limit.saturating_sub(usage.saturating_sub(cached.sum())))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn free(files: &[(&str, &str)]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, text)).unwrap();
        }
        free_memory(root.path())
    }

    #[test]
    fn what_a_sibling_uses_is_not_free_and_what_is_cached_is() {
        let files = [
            ("proc/self/cgroup", "0::/jobs/ours\n"),
            ("sys/fs/cgroup/jobs/ours/memory.max", "max\n"),
            ("sys/fs/cgroup/jobs/ours/memory.current", "10\n"),
            ("sys/fs/cgroup/jobs/memory.max", "1000\n"),
            ("sys/fs/cgroup/jobs/memory.current", "900\n"),
            ("sys/fs/cgroup/jobs/memory.stat", "anon 700\nactive_file 50\ninactive_file 150\n"),
        ];
        assert_eq!((free(&files), free(&files[..3])), (Some(300), None));
    }

    #[test]
    fn a_container_of_version_1_has_its_own_group_at_the_top() {
        let files = [
            ("proc/self/cgroup", "5:cpu:/other\n4:memory:/docker/abc\n"),
            ("sys/fs/cgroup/memory/memory.limit_in_bytes", "500\n"),
            ("sys/fs/cgroup/memory/memory.usage_in_bytes", "120\n"),
            ("sys/fs/cgroup/memory/memory.stat", "inactive_file 1\ntotal_inactive_file 20\n"),
        ];
        assert_eq!(free(&files), Some(400));
    }
}
