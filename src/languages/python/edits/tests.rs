use super::*;

/// The kind of the edit that turns `wrong` into `right`, if one is offered.
fn kind_of(candidates: Vec<Edit>, wrong: &str, right: &str) -> Option<SlipKind> {
    candidates.into_iter().find(|candidate| candidate.edit.apply(wrong) == right).map(|candidate| candidate.kind)
}

const RIGHT: &str = "\
count = 0
def walk(grid, row, col, path):
    global count
    count += 1
    if not 0 <= row < len(grid) or grid[row][col] == '#':
        return None
    trail = path.copy()
    marks = [[0] * col for _ in range(row)]
    for step in range(len(trail) - 1):
        trail.append(path.pop(0))
    trail.append((row, col))
    return trail
";

#[test]
fn each_kind_of_slip_has_its_edit() {
    use SlipKind::*;
    let slips = [
        ("count += 1", "count -= 1", Operator),
        (" or ", " and ", Operator),
        ("row < len", "row <= len", Comparison),
        ("count = 0", "count = 1", OffByOne),
        ("len(trail) - 1", "len(trail)", OffByOne),
        ("[row][col]", "[col][row]", Order),
        ("(row, col))", "(col, row))", Order),
        ("(row, col))", "(row, row))", Name),
        ("len(trail)", "len(trial)", Name),
        ("pop(0)", "pop()", Method),
        ("append((", "extend((", Method),
        ("if not 0", "if 0", Condition),
        ("    trail.append((", "        trail.append((", Indentation),
        ("    return trail\n", "", Return),
        ("return trail", "print(trail)", Return),
        ("path.copy()", "path", Copy),
        ("[[0] * col for _ in range(row)]", "[[0] * col] * row", Copy),
        ("    global count\n", "", Global),
        ("    return trail", "    trail.clear()\n    return trail", Statement),
    ];
    for (right, wrong, kind) in slips {
        let source = RIGHT.replace(right, wrong);
        assert_eq!(kind_of(of("a.py", &source, &[]), &source, RIGHT), Some(kind), "{wrong:?} for {right:?}");
    }
}

#[test]
fn each_small_syntax_error_has_its_edit() {
    let slips = [
        ("'#':", "'#'", 5),
        ("== '#'", "= '#'", 5),
        ("'#'", "'#", 5),
        ("pop(0))", "pop(0)", 11),
        ("row, col, p", "row col, p", 2),
    ];
    for (right, wrong, line) in slips {
        let source = RIGHT.replace(right, wrong);
        assert_eq!(kind_of(of_syntax("a.py", &source, line), &source, RIGHT), Some(SlipKind::Syntax), "{wrong}");
    }
}

#[test]
fn another_parts_function_is_never_called_in_place_of_ones_own() {
    let source = "def mine(a):\n    return a\ndef theirs(a):\n    return a\ndef solve(a):\n    return mine(a)\n";
    let borrowing = source.replace("return mine", "return theirs");
    assert!(kind_of(of("a.py", source, &[]), source, &borrowing).is_some());
    assert!(kind_of(of("a.py", source, &["theirs"]), source, &borrowing).is_none());
}

#[test]
fn any_text_can_be_edited() {
    let odd = "é = '“é”' + 99999999999999999999\n\tif é: é -= -1; x[é,\n é] = (\ndef f(): return é[::-1] \\\n  + 1";
    for source in [RIGHT, odd] {
        for end in (0..=source.len()).filter(|end| source.is_char_boundary(*end)) {
            let cut = &source[..end];
            let all = [of("a.py", cut, &[]), of_syntax("a.py", cut, cut.lines().count() + end % 2)].concat();
            assert!(all.iter().all(|edit| edit.edit.apply(cut) != cut && !edit.reach.is_empty()));
        }
    }
}
