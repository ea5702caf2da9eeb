//! Tables as people really save them.

use hornpac_formats::{InputFormat, Scale, Source, TableFile, TableReader, Unknown};

fn read_with(
    format: InputFormat,
    text: &str,
    set: impl Fn(&mut TableReader),
) -> Result<TableFile, String> {
    let mut reader = TableReader::new(format);
    set(&mut reader);
    reader.read(&Source::new("t", text)).map_err(|error| error.to_string())
}

fn read(format: InputFormat, text: &str) -> Result<TableFile, String> {
    read_with(format, text, |_| ())
}

fn csv(text: &str) -> TableFile {
    read(InputFormat::Csv, text).unwrap()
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
        assert_eq!(rows(&read(InputFormat::Cxt, &text).unwrap()), CLEAN);
    }
    let numerals = read(InputFormat::Cxt, "B\n\n1\n2\n\n1\n2\n1\n.X\n").unwrap();
    assert_eq!(rows(&numerals), ["1: 1"]);
}

#[test]
fn pairs_and_transactions_list_what_is_there() {
    for header in ["", "object,attribute\n"] {
        let table =
            read(InputFormat::Pairs, &format!("{header}ant,a\nbee,a\ncat,\nbee,b\n")).unwrap();
        assert_eq!(rows(&table), CLEAN);
    }
    let table = read(InputFormat::Fimi, "\n10 0  3 \n\n3\n\n").unwrap();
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
fn the_spellings_of_a_value_are_one_value() {
    let nominal = |reader: &mut TableReader| {
        reader.scale_choices = vec![("kind".into(), Scale::Nominal)];
    };
    for (usual, other) in [
        ("café", "CAFÉ"),
        ("café", "cafe\u{301}"),
        ("red wine", "ｒｅｄ  wine."),
        ("1.5", "1.50"),
        ("2024-03-01", "2024/03/01T00:00:00.000"),
        ("30:00:00", "1 days 06:00:00"),
    ] {
        let text = format!(",kind\nant,{other}\nbee,2\ncat,{usual}\ndog,{usual}\n");
        let table = csv(&text);
        assert_eq!((table.vocabulary.len(), &rows(&table)[0]), (2, &format!("ant: kind={usual}")));
        assert!(table.notes.concat().contains("are read as one value"));
        assert_eq!(read_with(InputFormat::Csv, &text, nominal).unwrap().vocabulary.len(), 3);
    }
    let short = ",kind\nant,Mg\nbee,mg\ncat,Mg\n";
    assert!(
        read(InputFormat::Csv, short).unwrap_err().starts_with("t:3: `mg` may or may not be `Mg`")
    );
    assert_eq!(read_with(InputFormat::Csv, short, nominal).unwrap().vocabulary.len(), 2);
    let long = ",id\nant,12345678901234567890\nbee,12345678901234567891\n";
    assert_eq!(csv(long).vocabulary.len(), 2);
    let baskets = read(InputFormat::Basket, "Milk,tea\nmilk\nmilk,Tea\n").unwrap();
    assert_eq!(rows(&baskets), ["_: milk, tea", "_: milk", "_: milk, tea"]);
}

/// A column of the numbers 1000.5, 1001.5 and so on, beside one of yes and no.
fn measurements(count: usize, spell: impl Fn(usize) -> String) -> String {
    let rows = (0..count).map(|row| format!("{};{}\n", spell(row), row % 2));
    format!("mass;odd\n{}", rows.collect::<String>())
}

#[test]
fn more_than_twelve_numbers_become_ranges_however_they_are_written() {
    assert_eq!(csv(&measurements(12, |row| format!("10{row:02}.5"))).vocabulary.len(), 13);
    for pattern in ["10#.5", "1,0#.5", "10#,5", "1.0#,50", "1\u{a0}0#,5", "1.0#5e3", "１０#.5"] {
        let table = csv(&measurements(15, |row| pattern.replace('#', &format!("{row:02}"))));
        assert_eq!(
            table.vocabulary.show_list(0..3),
            "mass<1005, 1005<=mass<1010, mass>=1010",
            "{pattern}"
        );
        let sizes =
            (0..3).map(|range| table.rows.iter().filter(|row| row.present.contains(range)).count());
        assert!(sizes.eq([5; 3]) && table.notes[0].contains("bins:3") && table.warnings.is_empty());
    }
    let mostly_zero = csv(&measurements(200, |row| row.saturating_sub(180).to_string()));
    assert_eq!(mostly_zero.vocabulary.show_list(0..2), "mass<0.5, mass>=0.5");
    let with_odd =
        |odd: &str| measurements(20, |row| if row == 4 { odd.into() } else { row.to_string() });
    assert_eq!(rows(&csv(&with_odd("inf")))[4], "_: mass>=13.5");
    for (text, message) in [
        (with_odd("about 4"), "t:6: the column `mass` needs numbers"),
        (
            measurements(20, |row| format!("1,0{row:02}")),
            "t:2: in the column `mass`, `1,000` may be a fraction",
        ),
        (
            measurements(20, |row| format!("1.0{row:02}")),
            "t:2: in the column `mass`, `1.000` may be",
        ),
        (measurements(20, |row| format!("{row}%")), "t:2: the column `mass` needs numbers"),
    ] {
        let error = read(InputFormat::Csv, &text).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
fn a_pattern_scales_the_columns_that_it_fits() {
    let text = "age,colour,tame\n1,red,1\n2,red,0\n5,blue,1\n6,red,0\n";
    let scaled = |column: &str| {
        read_with(InputFormat::Csv, text, |reader| {
            reader.scale_choices = vec![(column.into(), "bins:2".parse().unwrap())];
        })
    };
    let names = scaled("*").unwrap().vocabulary.show_list(0..5);
    assert_eq!(names, "age<3.5, age>=3.5, colour=blue, colour=red, tame");
    assert!(scaled("colour").unwrap_err().starts_with("t:2: the column `colour` needs numbers"));
}

#[test]
fn a_total_is_skipped_if_its_label_and_sums_say_so_and_refused_if_one_does() {
    let body = ",a,legs\nant,1,6\nbee,1,6\ncat,0,4\ndog,1,4\neel,0,0\n";
    for total in ["Total,3,20", "SUM:,,20", "Grand Total,3,", "Total,3,20\nSource: my notes,,"] {
        let table = csv(&format!("{body}{total}\n"));
        assert_eq!(rows(&table), rows(&csv(body)));
        assert!(table.notes.concat().contains("line 7 is a total, and is skipped"));
    }
    for odd in ["Total,3,21", "Mean,0.6,4", "Insgesamt,3,20", ",,20", "Source,my notes,"] {
        let error = read(InputFormat::Csv, &format!("{body}{odd}\n")).unwrap_err();
        assert!(error.starts_with("t:7: this row is"), "{error}");
    }
    for data in [
        "a,b\n1,0\n0,1\n1,1\n",
        "kind,n\nTotal,1\npart,1\nTotal,2\n",
        "n,m\n1,a\n2,a\n3,b\n6,b\n",
        "x,y\n1,2\n1,1\n1,1\n3,4\n",
        "n,note\n1,\n2,\n3,\n6,\n",
        "kind,n\npoor,1\ngood,3\naverage,2\n",
        "one,two\nfire,ice\nice,\nfire,\nbug,fire\n",
    ] {
        assert_eq!(csv(data).rows.len(), data.lines().count() - 1);
    }
    let units = read(InputFormat::Csv, &body.replacen('\n', "\n,,pairs\n", 1)).unwrap_err();
    assert!(units.starts_with("t:2: this row is unlike the others, with `pairs`"), "{units}");
}

#[test]
fn a_row_without_crosses_is_never_dropped_silently() {
    for text in ["a,b\nX,X\n,\nX,\n", "a,b\nX,\n,\n,X\n", "a,b\n1,\n,\n1,1\n"] {
        let error = read(InputFormat::Csv, text).unwrap_err();
        assert!(error.starts_with("t:3: this row has only empty cells"), "{error}");
    }
    assert!(csv("a,b\nX,X\nX,\n,\n").notes[0].contains("from line 4 on are skipped"));
}

#[test]
fn names_tell_the_rows_apart() {
    assert_eq!(
        rows(&csv("fruit,ripe\nfig,1\nplum,0\npear,0\nlime,1\nfig,1\n"))[0],
        "_: fruit=fig, ripe"
    );
    let (mut first, mut last) = ("name,odd\n".to_owned(), "odd,name\n".to_owned());
    for row in 0..30 {
        first += &format!("n{},{}\n", row % 29, row % 2);
        last += &format!("{},n{}\n", row % 2, row % 29);
    }
    assert_eq!(rows(&csv(&first))[1], "n1: odd");
    assert_eq!(rows(&csv(&last)), rows(&csv(&first)));
}

#[test]
fn the_first_column_is_data_if_it_is_scaled_and_takes_no_name_if_not() {
    let nominal = |reader: &mut TableReader| {
        reader.scale_choices = vec![("size".into(), Scale::Nominal)];
    };
    let table = read_with(InputFormat::Csv, "size,a\nS,1\nL,0\n", nominal).unwrap();
    assert_eq!(rows(&table), ["_: size=S, a", "_: size=L"]);
    assert_eq!(rows(&csv(",1,2\nant,1,0\nbee,1,1\n")), ["ant: 1", "bee: 1, 2"]);
}

#[test]
fn a_first_row_like_the_others_needs_a_decision() {
    for text in ["1,0,1\n0,1,1\n0,0,1\n", "ant,red,4\nbee,red,6\ncat,blue,4\n", "Title\n1,1\n0,1\n"]
    {
        assert!(read(InputFormat::Csv, text).unwrap_err().contains("--header yes|no"), "{text}");
    }
    let table =
        read_with(InputFormat::Csv, "Title\n1,1\n0,1\n", |reader| reader.header = Some(false));
    assert_eq!(rows(&table.unwrap()), ["_: 1, 2", "_: 2"]);
    assert_eq!(rows(&csv("0,1\ny,n\ny,y\n")), ["_: 0", "_: 0, 1"]);
    assert_eq!(rows(&csv("x,y\n1,0\n1,1\n")), ["_: x", "_: x, y"]);
}

#[test]
fn columns_can_be_chosen_and_scaled() {
    let text = "id,age,price\n1,30,5\n2,18,6\n3,45,7\n4,18.0,8\n5,60,9\n6,?,10\n";
    let table = read_with(InputFormat::Csv, text, |reader| {
        reader.ignore = vec!["id".into()];
        reader.scale_choices = vec![
            ("age".into(), "ordinal".parse().unwrap()),
            ("3".into(), "bins:2".parse().unwrap()),
        ];
    });
    let rows = rows(&table.unwrap());
    assert_eq!(rows[0], "_: age>=18, age>=30, price<7.5");
    assert_eq!([&rows[3], &rows[5]], ["_: age>=18, price>=7.5", "_: price>=7.5"]);
}

#[test]
fn a_question_mark_is_never_silently_false() {
    let (sheet, crosses) =
        (",a\nant,y\nbee,?\ncat,n\n", "B\n\n3\n1\n\nant\nbee\ncat\na\nX\n?\n.\n");
    for (format, text) in [(InputFormat::Csv, sheet), (InputFormat::Cxt, crosses)] {
        let table = read(format, text).unwrap();
        assert_eq!(rows(&table), ["ant: a", "bee: ", "cat: "]);
        assert!(table.notes.concat().contains("--unknown") && table.rows[1].unknown == [0]);
        let with = |unknown| {
            read_with(format, text, |reader| {
                (reader.unknown, reader.negated) = (Some(unknown), true);
            })
            .unwrap()
        };
        assert_eq!(
            with(Unknown::Value).vocabulary.names().filter(|&name| name == "a=?").count(),
            1
        );
        assert_eq!(rows(&with(Unknown::False)), ["ant: a", "bee: not a", "cat: not a"]);
        assert_eq!(rows(&with(Unknown::Drop)), ["ant: a", "cat: not a"]);
        let open = with(Unknown::Open);
        assert_eq!((rows(&open)[1].as_str(), &open.rows[1].unknown[..]), ("bee: ", &[0, 1][..]));
    }
}

#[test]
fn written_tables_read_back() {
    let open = |reader: &mut TableReader| reader.unknown = Some(Unknown::Open);
    let table = read_with(InputFormat::Csv, ",+a,\"b, c\"\n=ant,1,?\nbee,0,1\n", open).unwrap();
    let (mut sheet, mut crosses) = (Vec::new(), Vec::new());
    table.write_csv(&mut sheet).unwrap();
    table.write_burmeister(&mut crosses).unwrap();
    assert!(sheet.starts_with(b",'+a,\"b, c\"\n'=ant,1,?\n"));
    for (format, bytes) in [(InputFormat::Csv, sheet), (InputFormat::Cxt, crosses)] {
        let again = read_with(format, &String::from_utf8(bytes).unwrap(), open).unwrap();
        assert_eq!((rows(&again), &again.rows[0].unknown), (rows(&table), &vec![1]));
    }
}

#[test]
fn errors_name_the_line_and_the_cause() {
    use InputFormat::*;
    for (format, text, message) in [
        (Cxt, "<?xml version=\"1.0\"?>\n", "t:1: this is XML"),
        (Cxt, "B\n\n1000000000\n9\n", "t:3: 1000000000 rows of 9 attributes are past the limit"),
        (
            Cxt,
            "B\n\n2\n1\n\ng\nh\nm\nX\n",
            "t:3: 2 rows of 1 attributes take 5 more lines, but there are 4",
        ),
        (Cxt, "B\n\n1\n1\n\ng\nm\nXX\n", "t:8: this row has 2 cells, not 1"),
        (Cxt, "B\n\n1\n1\n\ng\nm\no\n", "t:8: expected `X` or `.`"),
        (Cxt, "B", "t:1: expected the numbers"),
        (Csv, ",a,b\nant,1,0\nbee,1\n", "t:3: this row has 2 cells, but line 1 has 3"),
        (Csv, ",a,b\nant,1,0,1\n", "t:2: this row has 4 cells"),
        (Csv, ",a,b\nant,1,\"0\nbee,1,1\n", "t:2: a quote is not closed"),
        (Csv, ",a,b\nant,1,0\n,a,b\nbee,1,1\n", "t:3: this row repeats the header"),
        (Csv, "a b\n1 0\n0 1\n", "t:1: there is only one column"),
        (Csv, ",,\n", "t: all cells are empty"),
        (Csv, "Survey,May,\na,b,c\n1,0,1\n1,1,0\n", "t:2: this row looks like the header"),
        (Csv, "n, c\nx, \"red, dark\"\n", "t:2: this row has 3 cells, but line 1 has 2; a quoted"),
        (Csv, "a,b\nant,1,0\n", "t:2: this row has 3 cells, but line 1 has 2; a header needs"),
        (
            Csv,
            "n,size,ok\nx,\"tall,1\ny,low,0\nz,\"tall,1\n",
            "t:2: a quote opens here and closes on line 4",
        ),
        (
            Csv,
            "n\tw\ta\nx\t\"v\t1\ny\t5\"\t0\nz\tu\t0\n",
            "t:2: a quote opens here and closes on line 3",
        ),
        (Csv, "a, b, c\n1, x,\"5 in\n0, y, 6\n1, z, 7 in\"\n", "t:2: a quote opens here"),
        (Csv, "a\tb\n1\t\"5\n0\t 6\n1\t 7\"\n", "t:2: a quote opens here"),
        (
            Csv,
            "n,a\nx,1\ny,1\nTotal,2\nas of May,\n",
            "t:5: this looks like a remark under a total",
        ),
        (Csv, "loss,paid\npart,0\nnone,0\ntotal,0\n", "t:4: this row is called `total`"),
        (Basket, "nut,\"bolt\nsaw\nnut\",saw\n", "t:1: a quote opens here"),
        (Csv, "n,a,,c\nx,1,0,1\ny,0,1,1\n", "t:1: this row does not name column 3"),
        (Pairs, "buyer,ware\nkim,nut\nlee,nut\n", "t:1: the words of this line occur nowhere else"),
        (Arff, "@attribute a {0,1}\n@data\n{0 1}\n{0 1,", "t:4: expected a sparse row"),
        (Arff, "@attribute a {0,1}\n@data\n1,{0.5}\n", "t:3: expected a whole weight"),
        (Arff, "@attribute a {0,1}\n@data\n1,{1e30}\n", "t:3: the weights add more than the limit"),
        (Pairs, "g,m\nh\n", "t:2: expected two cells"),
        (Fimi, "1 2\n3 -4\n", "t:2: expected the number of an item, found `-4`"),
        (Fimi, " \n", "t: the file is empty"),
    ] {
        let error = read(format, text).unwrap_err();
        assert!(error.starts_with(message), "{error}");
    }
}
