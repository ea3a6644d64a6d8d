//! Each rule of the checker, with a certificate that only that rule refuses. The solver's tests hold the checker against
//! brute force, on certificates that are changed at random.

use pushbox_verify::{Claim, MAX_BYTES, verify};

/// Cells 0 to 29, with boxes on 13 and 14, and goals on 16 and 17. One box must step aside, so it takes 8 pushes.
const PAIR: &str = "########|#      #|#      #|# $$ ..#|#      #|#@     #|########";
const BEST: &str = "least-pushes 8|route urURRRlllluRRRurD";
const WORSE: &str = "least-pushes 10|route urUluurDlddrURRRlllluRRRurD";
const ASIDE: &str = "prices 0 1|forward 2 player 0 boxes 13 14";
/// Cells 0 to 5, with the box on 2 and the goal on 4.
const CORRIDOR: &str = "#@ $ . #";

const SHORT: &str = "the bound falls short of the claim";
const CHEAPER: &str = "a move costs less than the lemma says";
const BEATEN: &str = "the search finds a route that beats the claim";

fn certificate(board: &str, lines: &str) -> String {
    format!("pushbox-certificate 1|board|{board}|{lines}|").replace('|', "\n")
}

#[track_caller]
fn accepts(board: &str, lines: &str, claim: Claim) {
    assert_eq!(verify(&certificate(board, lines)).map(|theorem| theorem.claim), Ok(claim));
}

#[track_caller]
fn refuses(board: &str, lines: &str, cause: &str) {
    assert_eq!(verify(&certificate(board, lines)).map_err(|invalid| invalid.cause), Err(cause));
}

#[test]
fn each_kind_of_proof_shows_the_true_figure_and_no_more() {
    let proofs = [
        (format!("{ASIDE}|penalties 0"), SHORT),
        (format!("{ASIDE}|forward 2 player 24 sum 0|penalties 1"), SHORT),
        (format!("{ASIDE}|at 0 lemma 0|search forward 9999"), "a hint does not rule its position out"),
        ("prices 0 0|search forward 9999".into(), BEATEN),
        ("prices 0 1|search backward 9999".into(), BEATEN),
    ];
    for (proof, cause) in proofs {
        accepts(PAIR, &format!("{BEST}|{proof}"), Claim::LeastPushes(8));
        refuses(PAIR, &format!("{WORSE}|{proof}"), cause);
        refuses(PAIR, &format!("impossible|{proof}"), cause);
    }
    refuses(PAIR, &format!("{BEST}|prices 0 1|penalties"), SHORT);
}

#[test]
fn the_route_must_win_with_the_pushes_that_are_claimed() {
    accepts("#@$.#", "least-pushes 1|route R", Claim::LeastPushes(1));
    accepts("#@*#", "least-pushes 0|route", Claim::LeastPushes(0));
    refuses("#@$ .#", "least-pushes 1|route R", "the route does not win");
    refuses("#@$ .#", "least-pushes 0|route RR", "the route does not have the pushes that are claimed");
    refuses("#@$.#", "least-pushes 1|route lR", "the route walks into a wall");
    refuses("@$.", "least-pushes 1|route uR", "the route walks into a wall");
    refuses("#@$.#", "least-pushes 2|route RR", "the route pushes a box that is blocked");
    refuses("#@$*.#", "least-pushes 1|route R", "the route pushes a box that is blocked");
    refuses("#@$.#", "least-pushes 1|route x", "a route has only the letters LURD");
    refuses("#@$ .#", "least-pushes 2|route RR", "expected `prices`, with which a proof begins");
}

#[test]
fn what_the_player_cannot_get_to_must_be_solved_already() {
    accepts("#@$.#$#.#", "impossible", Claim::Impossible);
    accepts("#@$$.#.#", "impossible", Claim::Impossible);
    refuses("#@$.#$#.#", "least-pushes 1|route R", "the route does not win");
    refuses("#@$.#*#", "impossible|prices 0|penalties", SHORT);
}

#[test]
fn a_short_row_is_filled_with_floor() {
    accepts("@$|--.|---", "impossible|prices 0|penalties", Claim::Impossible);
    accepts("-|@$|--.-", "least-pushes 2|route RurD|prices 0|penalties", Claim::LeastPushes(2));
}

#[test]
fn prices_show_a_level_impossible_only_past_the_cost_of_any_matching() {
    // No box can get to the second goal. There are 2 boxes and 24 places, and the base is 4 more than its price.
    let board = "#@$ $.#|#.#####";
    accepts(board, "impossible|prices 0 45|penalties", Claim::Impossible);
    refuses(board, "impossible|prices 0 44|penalties", SHORT);
    accepts(board, "impossible|prices 0 0|prices 0 45|at 0 prices 1|search forward 9999", Claim::Impossible);
    refuses(PAIR, "impossible|prices 2147483647 -2147483648|penalties", SHORT);
    refuses(PAIR, "impossible|prices 2147483647 2147483647|search forward 9999", BEATEN);
    refuses(PAIR, "impossible|prices 0 1|at 0 prices 0|search forward 9999", "a hint does not rule its position out");
    refuses(PAIR, "impossible|prices 99|penalties", "there must be one price for each goal");
    refuses(PAIR, "impossible|prices 0 0|prices 0 0 999|penalties", "there must be one price for each goal");
}

#[test]
fn a_lemma_by_moves_must_cover_each_move() {
    let refuses = |lines: &str, cause| refuses(PAIR, &format!("impossible|{lines}|penalties 0"), cause);
    refuses("prices 0 1|forward 3 player 0 boxes 13 14", CHEAPER);
    refuses("prices 0 1|forward lost player 0 boxes", "the lemma has no box");
    refuses("prices 0 1|forward lost player 13 boxes 13 14", "the player is on a box");
    refuses("prices 0 1|forward lost player 0 boxes 13 14 by 0", "nothing so far has this number");
    // A box in a corner is lost, but the level has none.
    refuses("prices 0 1|forward lost player 1 boxes 0", SHORT);
    refuses("prices 0 1|forward lost player 1 boxes 0|forward lost player 0 boxes 13 14 by 0", CHEAPER);
}

#[test]
fn a_premise_is_about_the_position_after_the_move() {
    let blocked = "forward lost player 0 boxes 2 3|forward lost player 0 boxes 1 3 by 0";
    accepts("#@$ $ ..#", &format!("impossible|prices 0 0|{blocked}|penalties 1"), Claim::Impossible);
    // Cell 0 is a pocket. A box on cell 3 is lost if it shuts the player in there, but the push leaves the player outside.
    let shut_in = "forward lost player 0 boxes 3|forward lost player 0 boxes 2 by 0";
    refuses("### ###|#@$  .#|#    ##", &format!("impossible|prices 0|{shut_in}|penalties 1"), CHEAPER);
}

#[test]
fn the_two_games_end_at_their_exits_and_share_no_cost() {
    let refuses = |lines: &str, cause| refuses(PAIR, &format!("impossible|prices 0 1 {lines}|penalties"), cause);
    let on_exit = "the lemma has a box on an exit";
    refuses("|forward 0 player 0 boxes 17", on_exit);
    refuses("zone 13|forward 0 player 0 boxes 13", on_exit);
    refuses("|backward 0 player 0 boxes 7", on_exit);
    refuses("zone 13|backward 0 player 0 boxes 13", on_exit);
    // A box comes to cell 7 only by a detour of 2, from cell 8 or 13. The backward game charges that if they are in the zone.
    refuses("zone 7|backward 2 player 0 boxes 7", CHEAPER);
    refuses("zone 7 8 13|backward 2 player 0 boxes 7", SHORT);
}

#[test]
fn a_lemma_holds_only_in_its_own_region_and_game() {
    let refuses = |lines: &str, cause| refuses(CORRIDOR, &format!("impossible|prices 0|{lines}"), cause);
    let (from_behind, foreign) = ("forward lost player 3 boxes 2", "a part of the sum is for another game or region");
    refuses(&format!("{from_behind}|penalties 0"), SHORT);
    refuses(&format!("{from_behind}|at 0 lemma 0|search forward 9999"), "a hint does not rule its position out");
    refuses(&format!("{from_behind}|forward lost player 3 sum 0|penalties 1"), SHORT);
    refuses(&format!("{from_behind}|forward lost player 0 sum 0|penalties 1"), foreign);
    refuses(&format!("{from_behind}|backward lost player 3 sum 0|penalties 1"), foreign);
    // No route ends with the player past the goal, but one ends before it.
    refuses("backward lost player 5 boxes 4|penalties 0", SHORT);
}

#[test]
fn a_sum_counts_no_box_twice() {
    let refuses = |line: &str, cause| refuses(PAIR, &format!("{WORSE}|{ASIDE}|{line}|penalties 1"), cause);
    refuses("forward 4 player 0 sum 0 0", "two parts of the sum have a box in common");
    refuses("forward 4 player 0 sum 0", "the parts add up to less than the lemma says");
    refuses("forward 2 player 0 sum 0|penalties 0 1", "expected `forward`, `backward`, `prices` or `at`");
}

#[test]
fn a_fence_must_close_a_pi_corral() {
    let refuses = |board, lines: &str, cause| refuses(board, &format!("impossible|prices 0 0|{lines}"), cause);
    refuses(PAIR, "at 0 fence 0|search forward 9999", "the fence has a cell with no box");
    refuses("#*@$.#", "at 0 fence 0|search forward 9999", "the fence has no box that must move");
    refuses(PAIR, "at 0 fence 13 14|search forward 9999", "a push of the fence does not go inward");
    refuses("#@$ $ ..#", "at 0 fence 3|search forward 9999", "the player cannot yet get behind a box of the fence");
    refuses(
        "#@$$ ..#",
        "forward 0 player 0 boxes 1 2 fence 1|penalties",
        "a push of the fence is blocked by another box",
    );
    refuses(PAIR, "backward 0 player 0 boxes 16 fence 16|penalties", "a fence is only for pushes");
    refuses("#.$@$.#", "at 0 fence 1|search forward 9999", BEATEN);
    refuses("#.$@$.#", "at 0 fence 1|search backward 9999", "hints are only for a forward search");
}

#[test]
fn goals_are_cut_off_only_by_frozen_boxes() {
    let hinted = |cells: &str| format!("impossible|prices 0 0 0|at 0 goals {cells}|search forward 1");
    // The boxes on cells 1 and 2 are frozen, and shut cell 0 off.
    accepts("#.** $@#", &hinted("0"), Claim::Impossible);
    // Each of two goals can get a box, but it is the same one.
    accepts("#..$ **@$ #", &hinted("0 1").replace("0 0 0", "0 0 0 0"), Claim::Impossible);
    let supplied = "a hint does not rule its position out";
    refuses("#.$@$.*#", &hinted("0"), supplied);
    refuses("#.$@$.*#", &hinted("0 4 5"), supplied);
    refuses("#.$@$.*#", &hinted("0 2"), "a hint takes another cell for a goal");
    // A box that is on a goal, but not frozen, is no wall.
    refuses("#. * $@*#", &hinted("0 2"), supplied);
}

#[test]
fn the_search_drops_no_position_that_can_still_win() {
    // A box that is frozen on a goal does no harm.
    refuses("#*@$.#", "impossible|prices 0 0|search forward 9999", BEATEN);
    // The route ends on the second side of the goal.
    refuses("# .$@#", "impossible|prices 0|search backward 9999", BEATEN);
    // The box must pass its first cell again, with the player on the other side.
    refuses("#.@$   #|####   #", "impossible|prices 0|search forward 9999", BEATEN);
}

#[test]
fn a_fault_has_its_line_and_column() {
    let place = |text: &str| verify(text).map(drop).map_err(|invalid| (invalid.line, invalid.column));
    let text = certificate(PAIR, &format!("{BEST}|{ASIDE}|penalties 0"));
    assert_eq!(place(&text.replace('\n', " \r\n").replace("prices", "\n\nprices")), Ok(()));
    assert_eq!(place(""), Err((1, 1)));
    assert_eq!(place(&text.replace("certificate 1", "certificate 2")), Err((1, 21)));
    assert_eq!(place(&text.replace("$$", "$x")), Err((6, 4)));
    assert_eq!(place(&text.replace("forward 2", "forward\u{a0}2")), Err((13, 8)));
    assert_eq!(place(&text.replace("$$", "$ ")), Err((2, 1)));
    assert_eq!(place(&text.replace("$$ ", "$$@")), Err((2, 1)));
    assert_eq!(place(&text.replace("pushes 8", "pushes 4294967304")), Err((10, 14)));
    assert_eq!(place(&text.replace("13 14", "13 30")), Err((13, 29)));
    assert_eq!(place(&text.replace("13 14", "13 14 more")), Err((13, 32)));
    assert_eq!(place(&text.replace("penalties 0\n", "")), Err((13, 1)));
}

#[test]
fn what_is_too_large_is_refused() {
    let room = |first: &str, rows: usize| format!("{first:-<100}{}", "|-".repeat(rows - 1));
    refuses(&room("@", 101), "impossible", "a board has at most 100 rows and 100 columns");
    refuses(&format!("{:-<101}", "@"), "impossible", "a board has at most 100 rows and 100 columns");
    refuses(&room("@", 26), "impossible", "the player can get to more than 2,500 cells");
    refuses(&format!("@{}", format!("|{:*<86}", "").repeat(3)), "impossible", "the board has more than 256 boxes");
    refuses(PAIR, &" ".repeat(MAX_BYTES), "it is longer than 32 MiB");
    let (room, too_long) = (room("@$.", 25), "checking it takes more work than a certificate may");
    refuses(&room, &format!("impossible|prices 0|{}penalties", "at 9 prices 0|".repeat(400_000)), too_long);
    refuses(&room, "impossible|prices 0|search forward 400000", too_long);
    refuses(&room, "impossible|prices 0|at 0 goals 2|search forward 385000", too_long);
    accepts("#@$ $ ..#", "impossible|prices 0 0|search forward 2", Claim::Impossible);
    refuses("#@$ $ ..#", "impossible|prices 0 0|search forward 1", "the search has more positions than it says");
}
