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
        ",0,1\n0,bolt,nut\n1,saw,\n2,nut,bolt\n3,saw,bolt\n",
        "0,1\nbolt,nut\nsaw,NaN\nnut,bolt\nsaw,bolt\n",
        "\"\",\"V1\",\"V2\"\n\"1\",\"bolt\",\"nut\"\n\"2\",\"saw\",NA\n\"3\",\"saw\",\"bolt\"\n",
        ",goods\n1,bolt,nut\n2,saw\n3,saw,bolt\n",
        "no,goods\n0,\"frozenset({'bolt', 'nut'})\"\n1,frozenset({'saw'})\n2,\"frozenset({'saw', 'bolt'})\"\n",
        ",goods\n0,\"('bolt', 'nut')\"\n1,\"('saw',)\"\n2,\"['saw', 'bolt']\"\n",
        "no,goods\n7,\"bolt,nut\"\n8,saw\n9,\"nut, bolt\"\n10,\"saw,bolt\"\n",
        "1,bolt,nut\n2,saw\n3,nut,bolt\n4,saw,bolt\n",
    ] {
        assert_eq!(rules("b.csv", text, "--input-format basket"), SHOP, "{text}");
        assert_eq!(rules("b.basket", text, ""), SHOP, "{text}");
        assert!(said("b.csv", text, "").contains("--input-format basket"), "{text}");
    }
    let titled = "Item1;Item2\nbolt;nut\nsaw;\nnut;bolt\nsaw;bolt\n";
    assert_eq!(rules("b.csv", titled, ""), SHOP);
    assert!(rules("b.csv", titled, "--input-format csv")[0].starts_with("Item1="));
}

#[test]
fn a_long_log_loses_its_rare_items_and_no_rule() {
    let sandbox = Sandbox::new();
    let orders = (0..70_000).map(|order| {
        let common =
            if order % 2 == 0 { format!("{order},nut\n{order},bolt\n") } else { String::new() };
        format!("{common}{order},part{}\n", order % 60_000)
    });
    sandbox.write("log.csv", orders.collect::<String>());
    let found = sandbox.run("associations log.csv --input-format pairs -o r.txt");
    found.exits(0).says("60000 of 60002 items are too rare");
    let applied = sandbox.run("apply r.txt log.csv").exits(0).out;
    assert!(applied.contains("\n  nut -> bolt  # support 35000, confidence 1"), "{applied}");
    sandbox.run("learn log.csv --input-format pairs").exits(2).says("past the limit");
}

#[test]
fn a_log_is_read_as_pairs_and_hinted_at() {
    let log = "item,till,sale\nbolt,a,1\nnut,a,1\nsaw,b,2\nsaw,a,3\nbolt,a,3\n";
    assert_eq!(rules("l.csv", log, "--input-format pairs --columns sale,item"), SHOP);
    assert!(said("l.csv", log, "--input-format pairs").contains("--columns"));
    let narrow = "sale,item\n1,bolt\n1,nut\n2,saw\n3,saw\n3,bolt\n";
    assert_eq!(rules("l.csv", narrow, "--input-format pairs"), SHOP);
    assert_eq!(rules("l.csv", &format!("{narrow}3,NaN\n2,?\n"), "--input-format pairs"), SHOP);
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
        ("t.txt", "@CONVERTED_FROM_TEXT\n@ITEM=1=bolt\n@ITEM=2=nut\n@ITEM=5=saw\n1 2\n5\n1 5\n"),
        ("t.csv", "bolt,nut,saw\nT,T,F\nF,F,T\nT,F,T\n"),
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
    assert_eq!(rules("t.csv", &table("?"), ""), ["nut -> bolt"]);
    for word in ["", "NA", "NaN", "N/A", "null", "#DIV/0!"] {
        assert_eq!(rules("t.csv", &table(word), ""), rules("t.csv", &table("?"), ""));
        assert_eq!(rules("t.csv", &table(word), "--unknown drop"), ["nut -> bolt"]);
    }
    assert_eq!(rules("t.csv", &table("--"), "--missing NA,-- --unknown false"), ["nut -> bolt"]);
    assert!(rules("t.csv", &table("NA"), "--unknown value").contains(&"nut=1 -> bolt".into()));
    let lands = |other: &str| format!("land,a\nNA,1\n{other},0\n{other},1\nNA,1\n");
    assert_eq!(rules("t.csv", &lands("EU"), "")[0], "land=NA -> a");
    assert_eq!(rules("t.csv", &lands("Asia"), ""), [""; 0]);
}

#[test]
fn a_rule_is_asserted_only_if_every_row_shows_it() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", "who,nut,bolt,saw\nkim,1,1,0\nlee,1,NA,\nmax,0,0,1\nned,1,1,1\n");
    let doubt = "lee (line 3) {nut}, but only since a cell is missing";
    for rule in ["nut -> bolt", "nut -> bolt | saw"] {
        assert!(sandbox.run(&format!("query t.csv '{rule}'")).exits(1).out.contains(doubt));
    }
    sandbox.run("query t.csv 'not bolt -> saw'").exits(0);
    let certain = sandbox.run("query t.csv 'nut -> not saw'").exits(1).out;
    assert!(certain.ends_with("ned (line 5) {nut, bolt, saw}\n"), "{certain}");
    sandbox.write("r.rules", "nut -> bolt\n");
    let checked = sandbox.run("check t.csv r.rules --format json").exits(1).json();
    assert_eq!(checked["invalid"][0]["rests_on_missing_cell"], true);
    let learned = sandbox.run("learn t.csv --exact").says("only through a missing cell");
    assert_eq!(learned.rules(), ["bolt -> nut", "nut, saw -> bolt"]);
}

#[test]
fn a_table_without_rows_is_only_described() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", "who,nut,bolt\n");
    sandbox.write("r.rules", "nut -> bolt\n");
    for command in ["learn t.csv", "check t.csv r.rules", "apply r.rules t.csv", "query t.csv nut"]
    {
        sandbox.run(command).exits(2).says("t.csv: the table has no rows");
    }
    sandbox.run("info t.csv").exits(0);
}

#[test]
fn whole_weights_count_as_rows() {
    let sandbox = Sandbox::new();
    sandbox.write("t.arff", "@attribute nut {0,1}\n@attribute bolt {0,1}\n@data\n1,1,{7}\n{0 1},{1}\n0,1,{0}\n0,0, {8.0}\n");
    let found = sandbox.run("associations t.arff --conclusion bolt").exits(0).out;
    assert!(found.ends_with("nut -> bolt  # support 7, confidence 0.875, lift 2\n"), "{found}");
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
        (
            "t.parquet",
            "PAR1\u{15}\0\u{15}PAR1",
            "this is Parquet; save it as CSV, or read it in Python",
        ),
        ("t.xlsx", "nut,bolt\n", "no workbook"),
    ] {
        assert!(said(name, text, "").contains(cause), "{name}");
    }
}

#[test]
fn rules_are_ordered_by_support() {
    let sandbox = Sandbox::new();
    let best = sandbox.run("learn data/digraphs.csv --exact --by support --top 2").rules();
    assert_eq!(best, ["rooted -> weakly connected", "strongly connected -> rooted"]);
    sandbox.run("learn data/bike.cnf --by support").exits(2).says("needs a table");
}

#[test]
fn the_summary_says_how_far_the_rules_carry() {
    let text = "nut,bolt,saw\n1,1,0\n1,1,0\n1,1,0\n1,0,0\n0,0,1\n";
    let all = said("t.csv", text, "--exact");
    assert!(all.contains("About 40% of new rows") && all.contains("--min-support"), "{all}");
    assert!(said("t.csv", text, "").contains("At most about 40% of new rows"));
    let frequent = said("t.csv", text, "--min-support 1");
    assert!(frequent.contains("About 20% of new rows"), "{frequent}");
    let steady = said("t.csv", "nut,bolt\n1,1\n1,1\n0,0\n0,0\n", "--exact");
    assert!(steady.contains("About 0% of new rows") && !steady.contains("--min-support"));
}
