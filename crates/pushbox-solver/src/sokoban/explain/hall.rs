//! Hall's theorem: if the boxes cannot each have a goal, some of them can reach fewer goals than they number.

/// Some boxes, and all the goals that they can reach, which are one fewer. Both are in order.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Shortage {
    pub(super) boxes: Vec<usize>,
    pub(super) goals: Vec<usize>,
}

/// A small shortage, if there is any. `reach` lists the goals of each box, and there are as many of both.
///
/// It gives the boxes their goals in turn, fewest choices first, by a breadth-first search for a chain of boxes
/// that can make room. The boxes that a failed search has met are a shortage.
pub(super) fn shortage(reach: &[Vec<usize>]) -> Option<Shortage> {
    let mut order: Vec<usize> = (0..reach.len()).collect();
    order.sort_by_key(|&index| reach[index].len());
    let (mut box_on, mut goal_of) = (vec![None; reach.len()], vec![None; reach.len()]);
    for newcomer in order {
        let (mut boxes, mut taker, mut free) = (vec![newcomer], vec![None; reach.len()], None);
        let mut head = 0;
        while free.is_none()
            && let Some(&mover) = boxes.get(head)
        {
            for &goal in &reach[mover] {
                if taker[goal].is_none() {
                    taker[goal] = Some(mover);
                    boxes.extend(box_on[goal]);
                    free = free.or(box_on[goal].is_none().then_some(goal));
                }
            }
            head += 1;
        }
        if free.is_none() {
            boxes.sort_unstable();
            return Some(Shortage { boxes, goals: (0..reach.len()).filter(|&goal| taker[goal].is_some()).collect() });
        }
        while let Some((goal, Some(mover))) = free.map(|goal| (goal, taker[goal])) {
            box_on[goal] = Some(mover);
            free = goal_of[mover].replace(goal);
        }
    }
    None
}
