//! Tables as people really save them.

use hornpac_formats::{Scale, Source, TableFile, TableFormat, TableReader, Unknown};

fn read_with(
    format: TableFormat,
    text: &str,
    set: impl Fn(&mut TableReader),
) -> Result<TableFile, String> {
    let mut reader = TableReader::new(format);
    set(&mut reader);
    reader.read(&Source::new("t", text)).map_err(|error| error.to_string())
}

fn read(format: TableFormat, text: &str) -> Result<TableFile, String> {
    read_with(format, text, |_| ())
}

fn csv(text: &str) -> TableFile {
    read(TableFormat::Csv, text).unwrap()
}

/// Each row as `name: a, b`.
fn rows(table: &TableFile) -> Vec<String> {
    let row = |row: &hornpac_formats::Row| {
        format!(
            "{}: {}",
            row.name.as_deref().unwrap_or("_"),
            table.vocabulary.show_list(row.present.iter())
        )
    };
    table.rows.iter().map(row).collect()
}

const CLEAN: [&str; 3] = ["ant: a", "bee: a, b", "cat: "];

#[test]
fn every_way_to_save_a_csv_gives_the_same_rows() {
    for text in [
        ",a,b\nant,1,0\nbee,1,1\ncat,0,0\n",
        ",a,b\r\nant,X,\r\nbee,x,X\r\ncat,,",
        "animal;a;b\nant;TRUE;false\nbee;True;true\ncat;FALSE;False\n",
        "sep=;\n;a;b\nant;yes;no\nbee;Yes;YES\ncat;no;No\n",
        "\ta\tb\nant\ty\tn\nbee\tY\ty\ncat\tN\tn\n",
        "\"animal\", \"a\", \"b\"\n\"ant\", 1, 0\n\"bee\", 1, 1\n\"cat\", 0, 0\n",
        "Animals,,\n,,\n,a,b\nant,1,0\n\nbee,1,1\n,,\ncat,0,0\n",
        "Animals\n,a,b\nant,1.0,0.0\nbee,1.0,1.0\ncat,0.0,0.0\n",
        ",,a,,b,\n,ant,1,,0,\n,bee,1,,1,\n,cat,0,,0,\n",
    ] {
        let table = csv(text);
        assert_eq!(
            (rows(&table), table.vocabulary.len()),
            (CLEAN.map(String::from).to_vec(), 2),
            "{text}"
        );
        assert!(
            table.warnings.is_empty()
                && table.notes.iter().any(|note| note.contains("names the rows"))
        );
    }
}

#[test]
fn burmeister_has_any_title_or_none() {
    for head in ["B\n\n3\n2\n\n", "B\nAnimals\n3\n2\n\n", "B\n2024\n3\n2\n", "B\n3\n2\n"] {
        let text = format!("{head}  ant \nbee\ncat\na\nb\nX.\nxX \n..");
        assert_eq!(rows(&read(TableFormat::Burmeister, &text).unwrap()), CLEAN);
    }
    let numerals = read(TableFormat::Burmeister, "B\n\n1\n2\n\n1\n2\n1\n.X\n").unwrap();
    assert_eq!(rows(&numerals), ["1: 1"]);
}

#[test]
fn pairs_and_transactions_list_what_is_there() {
    for header in ["", "object,attribute\n"] {
        let table =
            read(TableFormat::Pairs, &format!("{header}ant,a\nbee,a\ncat,\nbee,b\n")).unwrap();
        assert_eq!(rows(&table), CLEAN);
    }
    let table = read(TableFormat::Fimi, "\n10 0  3 \n\n3\n\n").unwrap();
    assert_eq!(rows(&table), ["_: 0, 3, 10", "_: ", "_: 3"]);
    assert!(table.vocabulary.find("2").is_err());
}

#[test]
fn categories_give_an_attribute_for_each_value() {
    let table = csv("colour,legs,shape\nred,10,x\nred,4,y\nblue,4,x\n");
    assert_eq!(
        table.vocabulary.show_list(0..6),
        "colour=blue, colour=red, legs=4, legs=10, shape=x, shape=y"
    );
    assert_eq!(rows(&table)[0], "_: colour=red, legs=10, shape=x");
}

#[test]
fn values_that_look_alike_get_a_warning() {
    for (one, other) in
        [("café", "CAFÉ"), ("café", "cafe\u{301}"), ("a b", "ａb."), ("1.5", "1.50")]
    {
        let text = format!(",kind\nant,{one}\nbee,2\ncat,{other}\n");
        let expected = format!("the column `kind` has `{one}` on line 2 and `{other}` on line 4");
        assert!(csv(&text).warnings[0].starts_with(&expected), "{text}");
        let nominal = |reader: &mut TableReader| {
            reader.scale_choices = vec![("kind".into(), Scale::Nominal.into())];
        };
        assert_eq!(read_with(TableFormat::Csv, &text, nominal).unwrap().warnings, [""; 0]);
    }
}

#[test]
fn a_second_header_or_a_total_gets_a_warning() {
    let body = "ant,1,6\nbee,1,6\ncat,0,4\ndog,0,4\neel,0,4\n";
    assert_eq!(csv(&format!(",a,legs\n{body}")).warnings, [""; 0]);
    for (text, warning) in [
        (
            format!(",a,legs\n(unit),1,pieces\n{body}"),
            "line 2 is unlike the other rows; if it is a second",
        ),
        (format!(",a,legs\n{body}Sum,2,24\n"), "line 7 is unlike the other rows; if it is a total"),
    ] {
        assert!(csv(&text).warnings[0].starts_with(warning), "{text}");
    }
}

#[test]
fn a_row_without_crosses_is_never_dropped_silently() {
    for text in ["a,b\nX,X\n,\nX,\n", "a,b\nX,\n,\n,X\n", "a,b\n1,1\n,\n"] {
        assert!(csv(text).warnings[0].starts_with("rows of empty cells"), "{text}");
    }
}

#[test]
fn the_first_column_is_data_if_it_is_scaled_and_takes_no_name_if_not() {
    let nominal = |reader: &mut TableReader| {
        reader.scale_choices = vec![("size".into(), Scale::Nominal.into())];
    };
    let table = read_with(TableFormat::Csv, "size,a\nS,1\nL,0\n", nominal).unwrap();
    assert_eq!(rows(&table), ["_: size=S, a", "_: size=L"]);
    assert_eq!(rows(&csv(",1,2\nant,1,0\nbee,1,1\n")), ["ant: 1", "bee: 1, 2"]);
}

#[test]
fn a_first_row_like_the_others_needs_a_decision() {
    for text in ["1,0,1\n0,1,1\n0,0,1\n", "ant,red,4\nbee,red,6\ncat,blue,4\n", "Title\n1,1\n0,1\n"]
    {
        assert!(read(TableFormat::Csv, text).unwrap_err().contains("--header yes|no"), "{text}");
    }
    let table =
        read_with(TableFormat::Csv, "Title\n1,1\n0,1\n", |reader| reader.header = Some(false));
    assert_eq!(rows(&table.unwrap()), ["_: 1, 2", "_: 2"]);
    assert_eq!(rows(&csv("0,1\ny,n\ny,y\n")), ["_: 0", "_: 0, 1"]);
    assert_eq!(rows(&csv("x,y\n1,0\n1,1\n")), ["_: x", "_: x, y"]);
}

#[test]
fn columns_can_be_chosen_and_scaled() {
    let text = "id,age,price\n1,30,5\n2,18,6\n3,45,7\n4,18.0,8\n5,60,9\n6,?,10\n";
    assert!(csv(text).warnings.iter().any(|warning| warning.contains("`price` has 6 values")));
    let table = read_with(TableFormat::Csv, text, |reader| {
        reader.ignore = vec!["id".into()];
        reader.scale_choices = vec![
            ("age".into(), "ordinal".parse().unwrap()),
            ("3".into(), "bins:2".parse().unwrap()),
        ];
    });
    let rows = rows(&table.unwrap());
    assert_eq!(rows[0], "_: age>=18, age>=30, price=5..7");
    assert_eq!([&rows[3], &rows[5]], ["_: age>=18, price=8..10", "_: age=?, price=8..10"]);
}

#[test]
fn a_question_mark_is_never_silently_false() {
    let (sheet, crosses) =
        (",a\nant,y\nbee,?\ncat,n\n", "B\n\n3\n1\n\nant\nbee\ncat\na\nX\n?\n.\n");
    assert_eq!(rows(&csv(sheet)), ["ant: a=y", "bee: a=?", "cat: a=n"]);
    for (format, text) in [(TableFormat::Csv, sheet), (TableFormat::Burmeister, crosses)] {
        let table = read(format, text).unwrap();
        assert!(table.warnings[0].contains("--unknown") && rows(&table)[1] == "bee: a=?");
        let with = |unknown| {
            read_with(format, text, |reader| {
                (reader.unknown, reader.negated) = (Some(unknown), true);
            })
            .unwrap()
        };
        assert_eq!(rows(&with(Unknown::False)), ["ant: a", "bee: not a", "cat: not a"]);
        assert_eq!(rows(&with(Unknown::Drop)), ["ant: a", "cat: not a"]);
        let open = with(Unknown::Open);
        assert_eq!((rows(&open)[1].as_str(), &open.rows[1].unknown[..]), ("bee: ", &[0, 1][..]));
    }
}

#[test]
fn written_tables_read_back() {
    let open = |reader: &mut TableReader| reader.unknown = Some(Unknown::Open);
    let table = read_with(TableFormat::Csv, ",+a,\"b, c\"\n=ant,1,?\nbee,0,1\n", open).unwrap();
    let (mut sheet, mut crosses) = (Vec::new(), Vec::new());
    table.write_csv(&mut sheet).unwrap();
    table.write_burmeister(&mut crosses).unwrap();
    assert!(sheet.starts_with(b",'+a,\"b, c\"\n'=ant,1,?\n"));
    for (format, bytes) in [(TableFormat::Csv, sheet), (TableFormat::Burmeister, crosses)] {
        let again = read_with(format, &String::from_utf8(bytes).unwrap(), open).unwrap();
        assert_eq!((rows(&again), &again.rows[0].unknown), (rows(&table), &vec![1]));
    }
}

#[test]
fn errors_name_the_line_and_the_cause() {
    use TableFormat::*;
    for (format, text, message) in [
        (Burmeister, "<?xml version=\"1.0\"?>\n", "t:1: this is XML"),
        (
            Burmeister,
            "B\n\n1000000000\n9\n",
            "t:3: 1000000000 rows of 9 attributes are past the limit",
        ),
        (
            Burmeister,
            "B\n\n2\n1\n\ng\nh\nm\nX\n",
            "t:3: 2 rows of 1 attributes take 5 more lines, but there are 4",
        ),
        (Burmeister, "B\n\n1\n1\n\ng\nm\nXX\n", "t:8: this row has 2 cells, not 1"),
        (Burmeister, "B\n\n1\n1\n\ng\nm\no\n", "t:8: expected `X` or `.`"),
        (Burmeister, "B", "t:1: expected the numbers"),
        (Csv, ",a,b\nant,1,0\nbee,1\n", "t:3: this row has 2 cells, but line 1 has 3"),
        (Csv, ",a,b\nant,1,0,1\n", "t:2: this row has 4 cells"),
        (Csv, ",a,b\nant,1,\"0\nbee,1,1\n", "t:2: a quote is not closed"),
        (Csv, ",a,b\nant,1,0\n,a,b\nbee,1,1\n", "t:3: this row repeats the header"),
        (Csv, "a b\n1 0\n0 1\n", "t:1: there is only one column"),
        (Csv, ",,\n", "t: all cells are empty"),
        (Csv, "Survey,May,\na,b,c\n1,0,1\n1,1,0\n", "t:2: this row looks like the header"),
        (Csv, "n, c\nx, \"red, dark\"\n", "t:2: this row has 3 cells, but line 1 has 2; a quoted"),
        (Csv, "a,b\nant,1,0\n", "t:2: this row has 3 cells, but line 1 has 2; a header needs"),
        (Pairs, "g,m\nh\n", "t:2: expected two cells"),
        (Fimi, "1 2\n3 -4\n", "t:2: expected the number of an item, found `-4`"),
        (Fimi, " \n", "t: the file is empty"),
    ] {
        let error = read(format, text).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
}
