//! Tables as people and spreadsheets save them.

use crate::Sandbox;

const TRACE: &str = "trace course.bsp --queries - --budget 0";
const HEADER: &str = "hull,x0,y0,z0,x1,y1,z1\n";
const CLEAN: &str = "hull,x0,y0,z0,x1,y1,z1\n1,-896.5,256,100,-1096.25,256,-28\n0,0.125,-0,50,1,2,-3\n";

#[test]
fn every_form_gives_the_clean_result() {
    let sandbox = Sandbox::new();
    let expected = sandbox.run(TRACE, CLEAN).success();
    assert!(expected.ends_with("\n") && expected.lines().count() == 3);
    let european = CLEAN.replace(',', ";").replace('.', ",");
    let utf16 = format!("\u{FEFF}{}", CLEAN.replace(',', "\t")).encode_utf16().flat_map(u16::to_le_bytes).collect();
    let forms: [Vec<u8>; 14] = [
        format!("\u{FEFF}{CLEAN}").into(),
        CLEAN.replace('\n', "\r\n").into(),
        CLEAN.replace('\n', "\r").into(),
        CLEAN.trim_end().into(),
        european.clone().into(),
        format!("sep=;\nTraces; \"draft\n;;;\n{}", european.replace('\n', ";;\n;;;\n")).into(),
        european.replace(';', "\t").into(),
        utf16,
        CLEAN.to_uppercase().replace(',', " , ").into(),
        format!("My hull, x0 and all\n\n{}", CLEAN.replace('\n', "\n \n")).into(),
        format!("\"{}\"", CLEAN.trim_end().replace(',', "\",\"").replace('\n', "\"\n\"")).into(),
        CLEAN.replace("\n0,", &format!("\n{HEADER}0.0,")).into(),
        b"note,z1,y1,x1,z0,y0,x0,hull\n\"caf\xE9,\n\"\"two\"\"\",-28,256,-1096.25,100,256,-896.5,1\n,-3,2,1,5e1,-0,.125,0".into(),
        CLEAN.replace("-1096.25", "\"\u{2212}1,096.25\"").into(),
    ];
    for form in forms {
        assert_eq!(sandbox.run(TRACE, &form).success(), expected, "{}", form.escape_ascii());
    }
}

#[test]
fn a_bad_row_is_named_and_the_rows_before_it_are_kept() {
    let sandbox = Sandbox::new();
    let expected = sandbox.run(TRACE, CLEAN).success();
    for (row, cause) in [
        ("1,0,NaN,0,0,0,0", "column y0: \"NaN\" is not finite"),
        ("1,0,0,0,0,0,-inf", "column z1: \"-inf\" is not finite"),
        ("1,1e30,0,0,0,0,0", "out of range: f32 numbers must lie strictly within ±65536"),
        ("1,1e300,0,0,0,0,0", "out of range"),
        ("4,0,0,0,0,0,0", "column hull: \"4\" is not a whole number from 0 to 3"),
        ("1.5,0,0,0,0,0,0", "column hull"),
        ("1,0,0,\x1B[2J,0,0,0", "column z0: \"\\u{1b}[2J\" is not a number"),
        ("1,0,0,0,0,0", "column z1 has no value"),
        ("1,0,5,0,0,0,0,0", "the row has 8 fields, but the header has 7"),
        ("1,0,0,0,0,0,\"0\n1,0,0,0,0,0,0", "a quoted field never ends"),
        (&"9".repeat(2 << 20), "longer than the limit"),
    ] {
        for line in [TRACE.to_string(), format!("{TRACE} --batch")] {
            assert_eq!(
                sandbox.run(&line, format!("{CLEAN}{row}\n")).refusal(&["standard input: line 4", cause]),
                expected
            );
        }
    }
    sandbox
        .run(&format!("{TRACE} --scalar fixed"), format!("{HEADER}1,16384,0,0,0,0,0"))
        .refusal(&["line 2", "±16384"]);
}

#[test]
fn a_bad_header_is_named() {
    let sandbox = Sandbox::new();
    sandbox.run(TRACE, "").refusal(&["no header", "hull, x0"]);
    sandbox.run(TRACE, "1,0,0,0,0,0,0\n").refusal(&["no header"]);
    sandbox.run(TRACE, "title\nhull,x0,y0,z0,x1\n").refusal(&["line 2", "missing column y1, z1"]);
    sandbox.run(TRACE, "hull,x0,y0,z0,x1,y1,z1,X0\n").refusal(&["line 1", "x0 twice"]);
    sandbox.run("trace course.bsp --queries absent.csv", "").refusal(&["absent.csv"]);
    assert_eq!(sandbox.run(TRACE, HEADER).success().lines().count(), 1);
}

#[test]
fn a_header_that_comes_too_late_names_the_limit() {
    let sandbox = Sandbox::new();
    let run = |title: String| {
        sandbox.write("late.csv", title + CLEAN);
        sandbox.run("trace course.bsp --queries late.csv --budget 0", "")
    };
    assert_eq!(run("title\n".repeat(100)).success().lines().count(), 3);
    run("title\n".repeat(101)).refusal(&["no header", "at most 100 lines of title"]);
    run("t".repeat(1 << 20) + "\n").refusal(&["no header", "within the first 1048576 bytes"]);
}

#[test]
fn an_optional_column_may_not_be_named_twice() {
    let sandbox = Sandbox::new();
    sandbox.write("meadow.tmx", hulltrace_maps::builtin::MEADOW);
    sandbox.run("move meadow.tmx --inputs -", "left,right,jump,up,note,Up\n").refusal(&["line 1", "up twice"]);
    sandbox.run("move meadow.tmx --inputs -", "left,right,jump,note,note\n0,0,0\n").success();
}

#[test]
fn the_rest_of_a_table_decides_whether_a_number_has_thousands() {
    let sandbox = Sandbox::new();
    let table = |delimiter: &str, first: &str, second: &str| {
        format!("hull|x0|y0|z0|x1|y1|z1\n1|0|0|0|{first}|0|0\n1|0|0|0|{second}|0|0\n").replace('|', delimiter)
    };
    let x1 = |out: String| out.lines().skip(1).map(|row| row.split(',').nth(4).unwrap().to_owned()).collect::<Vec<_>>();
    for (delimiter, first, second, expected) in [
        ("\t", "1,250", "0.5", ["1250", "0.5"]),
        ("\t", "1,250", "0,5", ["1.25", "0.5"]),
        ("\t", "0.5", "1,250", ["0.5", "1250"]),
        ("\t", "1.250", "7", ["1.25", "7"]),
        (";", "1.250", "0,5", ["1250", "0.5"]),
        (";", "1.250", "0.5", ["1.25", "0.5"]),
        (";", "1,250", "7", ["1.25", "7"]),
        (",", "\"1,250\"", "0.5", ["1250", "0.5"]),
    ] {
        assert_eq!(x1(sandbox.run(TRACE, table(delimiter, first, second)).success()), expected, "{first} {second}");
    }
    for (delimiter, first) in [("\t", "1,200"), (";", "1.200"), (",", "\"1,200\"")] {
        sandbox.run(TRACE, table(delimiter, first, "7")).refusal(&["line 2", "column x1", "ambiguous"]);
    }
    sandbox.run(TRACE, table("\t", "0.5", "0,5")).refusal(&["line 3", "decimal mark, as line 2"]);

    // A file, which nobody waits on, is read ahead even for the mark that goes with its delimiter.
    sandbox.write("german.tsv", table("\t", "1.250", "0,5"));
    assert_eq!(x1(sandbox.run("trace course.bsp --queries german.tsv --budget 0", "").success()), ["1250", "0.5"]);
}
