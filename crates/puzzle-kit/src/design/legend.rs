//! A stage's bridges and switches, which may not be linked yet.

use bloxorz_solver::{Action, Device};
use grid_core::Pos;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Part {
    Bridge { on: bool },
    Switch { is_hard: bool, links: Vec<(Link, char)> },
    Splitter { targets: Vec<Pos> },
}

/// What a switch does to a bridge.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Link {
    Toggle,
    Open,
    Close,
}

const LINKS: [(Link, Action); 3] =
    [(Link::Toggle, Action::Toggle), (Link::Open, Action::Open), (Link::Close, Action::Close)];

impl From<&Device> for Part {
    fn from(device: &Device) -> Self {
        let link = |&(action, bridge): &(Action, char)| Some((LINKS.iter().find(|pair| pair.1 == action)?.0, bridge));
        match *device {
            Device::Soft(ref actions) | Device::Hard(ref actions) => Self::Switch {
                is_hard: matches!(device, Device::Hard(_)),
                links: actions.iter().filter_map(link).collect(),
            },
            Device::Split(first, second) => Self::Splitter { targets: vec![first, second] },
            _ => Self::Bridge { on: *device == Device::Bridge { on: true } },
        }
    }
}

impl Part {
    /// It is `None` until it is linked.
    pub(super) fn device(&self) -> Option<Device> {
        match *self {
            Self::Bridge { on } => Some(Device::Bridge { on }),
            Self::Switch { is_hard, ref links } => {
                let actions = links.iter().map(|&(link, bridge)| (LINKS[link as usize].1, bridge)).collect();
                (!links.is_empty()).then_some(if is_hard { Device::Hard(actions) } else { Device::Soft(actions) })
            }
            Self::Splitter { ref targets } => Some(Device::Split(*targets.first()?, *targets.get(1)?)),
        }
    }

    pub(super) fn meaning(&self) -> String {
        match (self.device(), self) {
            (Some(device), _) => crate::game::meaning(&device),
            (None, Self::Splitter { .. }) => "splitter that needs two cells for its cubes".into(),
            (None, _) => "switch that works no bridge yet".into(),
        }
    }

    /// Points it at a cell. A switch then toggles the `bridge` there; pointed again it opens it, closes it, and lets it go.
    /// A splitter keeps the last two cells.
    pub(super) fn point_at(&mut self, at: Pos, bridge: Option<char>) {
        match (self, bridge) {
            (Self::Switch { links, .. }, Some(bridge)) => match links.iter().position(|link| link.1 == bridge) {
                None => links.push((Link::Toggle, bridge)),
                Some(place) => match LINKS.get(links[place].0 as usize + 1) {
                    Some(&(next, _)) => links[place].0 = next,
                    None => _ = links.remove(place),
                },
            },
            (Self::Splitter { targets }, _) => {
                *targets = targets.last().copied().filter(|&last| last != at).into_iter().chain([at]).collect();
            }
            _ => {}
        }
    }
}
