//! Tables in the many forms that they come in, also as Windows saves them.

use crate::sandbox::{Sandbox, root};

/// The exact rules, which must be the same with CRLF and in UTF-16.
#[track_caller]
fn rules(name: &str, text: &str, options: &str) -> Vec<String> {
    let (sandbox, windows) = (Sandbox::new(), format!("\u{feff}{}", text.replace('\n', "\r\n")));
    let wide = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let [plain, windows, wide] = [text.into(), windows.into_bytes(), wide].map(|bytes: Vec<u8>| {
        sandbox.write(name, bytes);
        sandbox.run(&format!("learn {name} --exact {options}")).rules()
    });
    assert_eq!((&plain, &plain), (&windows, &wide));
    plain
}

fn said(name: &str, text: &str, options: &str) -> String {
    let sandbox = Sandbox::new();
    sandbox.write(name, text);
    sandbox.run(&format!("learn {name} {options}")).err
}

const SHOP: [&str; 2] = ["nut -> bolt", "nut, saw -> false"];

#[test]
fn baskets_are_read_in_each_layout_and_hinted_at() {
    for text in [
        "bolt,nut\nsaw\nnut,bolt\nsaw,bolt\n",
        "bolt,nut\nsaw,\nnut,bolt\nsaw,bolt\n",
        "Item1;Item2\nbolt;nut\nsaw;\nnut;bolt\nsaw;bolt\n",
        "no,goods\n7,\"bolt,nut\"\n8,saw\n9,\"nut, bolt\"\n10,\"saw,bolt\"\n",
        "1,bolt,nut\n2,saw\n3,nut,bolt\n4,saw,bolt\n",
    ] {
        assert_eq!(rules("b.csv", text, "--input-format basket"), SHOP, "{text}");
        assert_eq!(rules("b.basket", text, ""), SHOP, "{text}");
        assert!(said("b.csv", text, "").contains("--input-format basket"), "{text}");
    }
}

#[test]
fn a_log_is_read_as_pairs_and_hinted_at() {
    let log = "item,till,sale\nbolt,a,1\nnut,a,1\nsaw,b,2\nsaw,a,3\nbolt,a,3\n";
    assert_eq!(rules("l.csv", log, "--input-format pairs --columns sale,item"), SHOP);
    assert!(said("l.csv", log, "--input-format pairs").contains("--columns"));
    let narrow = "sale,item\n1,bolt\n1,nut\n2,saw\n3,saw\n3,bolt\n";
    assert_eq!(rules("l.csv", narrow, "--input-format pairs"), SHOP);
    assert!(said("l.csv", narrow, "").contains("--input-format pairs --columns `sale,item`"));
}

#[test]
fn other_programs_formats_give_the_same_rules() {
    let attribute =
        |(id, name)| format!("<Attribute Identifier=\"{id}\"><Name>{name}</Name></Attribute>");
    let object = |ids: &[u8]| {
        let crosses: String =
            ids.iter().map(|id| format!("<HasAttribute AttributeIdentifier=\"{id}\"/>")).collect();
        format!("<Object><Name>o</Name><Intent>{crosses}</Intent></Object>")
    };
    let cex = format!(
        "<ConceptualSystem><Contexts><Context><Attributes>{}</Attributes><Objects>{}</Objects></Context></Contexts></ConceptualSystem>",
        [(4, "bolt"), (2, "nut"), (9, "saw")].map(attribute).concat(),
        [&[4, 2][..], &[9], &[9, 4]].map(object).concat()
    );
    for (name, text) in [
        ("t.tab", "bolt\tnut\tsaw\nd\td\td\n\t\t\n1\t1\t0\n0\t0\t1\n1\t0\t1\n"),
        ("t.tab", "bolt\tnut\tsaw\n0 1\tdiscrete\tc\n\t\tclass\n1\t1\t0\n0\t0\t1\n1\t0\t1\n"),
        ("t.tsv", "\"bolt\"\t\"nut\"\t\"saw\"\n\"1\"\t1\t1\t0\n\"2\"\t0\t0\t1\n\"3\"\t1\t0\t1\n"),
        ("t.tsv", "\"bolt\" \"nut\" \"saw\"\n\"1\" 1 1 0\n\"2\" 0 0 1\n\"3\" 1 0 1\n"),
        ("t.dat", "@CONVERTED_FROM_TEXT\n@ITEM=1=bolt\n@ITEM=2=nut\n@ITEM=5=saw\n1 2\n5\n1 5\n"),
        ("t.cxt", "B\n\n3\n3\n\nfirst\n\n\nbolt\nnut\nsaw\nXX.\n..X\nX.X\n"),
        (
            "t.arff",
            "% shop\n@RELATION s\n@attribute 'bolt' {no,yes}\n@attribute nut{0, 1}\n@attribute saw numeric\n@data\n'yes',1,0\n{2 1}\nyes, 0, 1, {5}\n",
        ),
        ("t.cex", &cex),
    ] {
        assert_eq!(rules(name, text, ""), SHOP, "{text}");
    }
    let lines = "bolt,nut,saw,note\n1,1,0,a\n0,0,1,a\n1,0,1,\"first\nb, c, d, e\"\n";
    assert_eq!(rules("t.csv", lines, "--ignore note"), SHOP);
}

#[test]
fn workbooks_are_read_by_sheet() {
    for name in ["shop.xlsx", "shop.ods"] {
        let sandbox = Sandbox::new();
        sandbox.write(
            name,
            std::fs::read(root().join("crates/hornpac/tests/cli/workbooks").join(name)).unwrap(),
        );
        assert_eq!(
            sandbox.run(&format!("learn {name} --exact")).says("--sheet picks").rules(),
            SHOP
        );
        let names = sandbox.run(&format!("info {name} --sheet Prices --row-names no")).exits(0).out;
        assert!(names.contains("price=0.3, price=2, since=2020-02-29"), "{names}");
        sandbox.run(&format!("info {name} --sheet 3")).exits(2).says("only `Sales`, `Prices`");
    }
}

#[test]
fn missing_values_are_never_silently_values() {
    let table = |cell: &str| format!("nut,bolt\n1,1\n{cell},0\n0,0\n0,1\n");
    for word in ["NA", "NaN", "N/A", "null", "#DIV/0!"] {
        assert_eq!(rules("t.csv", &table(word), ""), rules("t.csv", &table("?"), ""));
        assert_eq!(rules("t.csv", &table(word), "--unknown drop"), ["nut -> bolt"]);
    }
    assert_eq!(rules("t.csv", &table("--"), "--missing NA,-- --unknown false"), ["nut -> bolt"]);
    assert!(said("t.csv", "land,a\nNA,1\nEU,0\nEU,1\nNA,0\n", "").contains("use --missing"));
}

#[test]
fn an_empty_cell_is_a_no_only_among_crosses() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", "nut,bolt,saw\nyes,x,x\n,,x\nno,x,\n");
    sandbox.run("query t.csv --negated '\"not nut\" -> bolt'").exits(0);
    let negations =
        sandbox.run("learn t.csv --negated --exact --project 'not nut,not bolt'").rules();
    assert_eq!(negations, ["not nut, not bolt -> false"]);
}

#[test]
fn counts_cuts_and_orders_are_scales() {
    let counts = "bolt,nut,saw\n3,2,0\n0,0,1\n1,,4\n";
    assert_eq!(rules("t.csv", counts, "--scale '*=count'"), SHOP);
    assert!(said("t.csv", counts, "").contains("'*=count'"));
    let (people, scales) =
        ("age,size\n17,S\n18,L\n64.5,M\n65,M\n", "--scale age=cuts:18,65 --scale size=order:S,M,L");
    let found = rules("t.csv", people, scales);
    assert!(
        found.contains(&"size>=L -> 18<=age<65".into())
            && found.contains(&"age<18, size>=M -> false".into()),
        "{found:?}"
    );
    assert!(said("t.csv", people, "--scale size=order:S,M").contains("t.csv:3: the column `size`"));
    assert!(said("t.csv", people, "--scale age=cuts:65,18").contains("ascending"));
}

#[test]
fn a_file_of_another_kind_is_told_as_such() {
    for (name, text, cause) in [
        ("m.dat", "1 0 0\n0 1 1\n", "items repeat"),
        ("t.txt", "nut\tbolt\n1\t0\n", "a table (--input-format csv)"),
        ("t.txt", "nut bolt\n1 0\n", "--input-format"),
        ("t.json", "[{\"nut\": 1}]", "another tool's JSON"),
        ("t.xml", "<?xml version=\"1.0\"?><rows/>", "another tool's XML"),
        ("t.xlsx", "nut,bolt\n", "no workbook"),
    ] {
        assert!(said(name, text, "").contains(cause), "{name}");
    }
}

#[test]
fn rules_are_ordered_by_support_and_a_column_of_ids_is_named() {
    let sandbox = Sandbox::new();
    let best = sandbox.run("learn data/digraphs.csv --exact --by support --top 2").rules();
    assert_eq!(best, ["rooted -> weakly connected", "strongly connected -> rooted"]);
    sandbox.run("learn data/bike.cnf --by support").exits(2).says("needs a table");
    let rows: String = (0..12).map(|row| format!("{},{row}\n", row % 2)).collect();
    assert!(said("t.csv", &format!("odd,ticket\n{rows}"), "--exact").contains("--ignore `ticket`"));
}
