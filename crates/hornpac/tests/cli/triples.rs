//! Triples as people save them: each form gives the clean file's rules, or is refused with its cause.

use crate::sandbox::Sandbox;

const MUTUAL: [&str; 1] = ["weds(X,Y) :- weds(Y,X)."];

#[test]
fn ordinary_tables_of_triples_are_read() {
    let sandbox = Sandbox::new();
    for (file, options, text) in [
        ("g.tsv", "", "<al>\t<weds>\t<jo>.\n<jo>\t<weds>\t<al> .\n"),
        ("g.tsv", "", "al\tweds\tjo.\njo\tweds\tal.\n"),
        ("g.tsv", "", "al\tweds\tjo\t.\njo\tweds\tal\t.\n"),
        ("g.tsv", "", "A Inc.\tweds\tB Inc.\nB Inc.\tweds\tA Inc.\n"),
        ("g.tsv", "", "Tail\tHead\tRelation\njo\tal\tweds\nal\tjo\tweds\n"),
        ("g.tsv", "", "#head\ttail\trelation\nal\tjo\tweds\njo\tal\tweds\n"),
        ("g.tsv", "", "source\tsubject\tpredicate\tobject\nx\tal\tweds\tjo\n\tjo\tweds\tal\n"),
        ("g.tsv", "", "\tfrom\ttype\tto\n0\tal\tweds\tjo\n1\tjo\tweds\tal\n"),
        (
            "g.txt",
            "",
            "\"s\" \"p\" \"o\"\n\"1\" \"al\" \"weds\" \"jo\"\n\"2\" \"jo\" \"weds\" \"al\"\n",
        ),
        ("g.csv", "", "head_id,relation_id,tail_id\n\"al, jr\",weds,jo\njo,weds,\"al, jr\"\n"),
        ("g.csv", "", "sep=;\nal;weds;jo\njo;weds;al\n"),
        ("g.tsv", "", "al\tweds\tzoé\nzoe\u{301}\tweds\tal\n"),
        ("g.tsv", "", "node1\trelation\tnode2\tsource\nal\tweds\tjo\tx\njo\tweds\tal\tx\n"),
        ("g.tsv", "", "source\ttype\ttarget\tt\nal\tweds\tjo\t1\njo\tweds\tal\t2\n"),
        ("g.tsv", "", "al\tweds\tjo.\njo\tweds\tal\n"),
        ("g.txt", "", "a,l weds jo\njo weds a,l\n"),
        ("g.csv", "", "source,interaction,target\nal,weds,jo\njo,weds,al\n"),
        ("g.csv", "", "node1,node2,rel_type\nal,jo,weds\njo,al,weds\n"),
        ("g.csv", "", "subject_uri,predicate_uri,object_uri\nal,weds,jo\njo,weds,al\n"),
        ("g.tsv", "", "a,l\tweds\tj,o\nj,o\tweds\ta,l\n"),
        ("g.tsv", "", "al\tweds\t\"\"\"jo\"\" b\"\n\"\"\"jo\"\" b\"\tweds\tal\n"),
        (
            "g.tsv",
            "",
            "al\tweds\tjo\nal\tsays\t\"\\\"hi\\\"\"@en\nal\tage\t\"7\"^^xsd:int\njo\tweds\tal\n",
        ),
        ("g.tsv", "", "# it\"s a note\nal\tweds\tjo\n#al\tweds\tcy\njo\tweds\tal\n"),
        ("g.tsv", "", "al\tweds\t#jo\n#jo\tweds\tal\n"),
        ("g.tsv", "--columns 2,1,3", "weds\tal\tjo\nweds\tjo\tal\n"),
        ("g.txt", "--columns 1,3,2", "2\n1 2 weds\n2 1 weds\n"),
        ("g.csv", "--columns who,does,whom", "whom,year,does,who\njo,1,weds,al\nal,2,weds,jo\n"),
        ("g.tsv", "--header yes", "who\tdoes\twhom\nal\tweds\tjo\njo\tweds\tal\n"),
        ("g.nq", "", "<u:al> <u:/weds> <u:jo> <u:g> .\n<u:jo> <u:/weds> <u:al> .\n"),
        (
            "g.nt",
            "",
            "<u:a#l#1> <u:/weds> <u:j o> .\n<u:j o> <u:/weds> <u:a#l#1> .\n<u:a> <u:n> \"a\"@en-overlongtag .\n",
        ),
    ] {
        sandbox.write(file, text);
        let ran = sandbox.run(&format!("datalog {file} {options}"));
        assert!(ran.out.contains("% support 2"), "{text}: {ran:?}");
        assert_eq!(ran.sentences(), MUTUAL, "{text}");
        assert_eq!(
            sandbox.run(&format!("axioms {file} {options}")).sentences(),
            ["Thing SubClassOf weds some Thing"][..usize::from(file != "g.nt")],
            "{text}"
        );
    }
}

#[test]
fn doubtful_tables_of_triples_are_refused() {
    let sandbox = Sandbox::new();
    for (file, text, cause) in [
        ("g.tsv", "weds\tal\tjo\nweds\tjo\tal\n", "--columns"),
        ("g.tsv", "al\tjo\tweds\njo\tal\tweds\n", "--columns"),
        ("g.tsv", "source\ttype\ttarget\tlabel\nal\tweds\tjo\t1\n", "--columns"),
        ("g.csv", "source_id,target_id,type,source\nal,jo,weds,web\n", "--columns"),
        ("g.csv", "subject_id,subject,predicate,object_id,object\n1,al,weds,2,jo\n", "--columns"),
        ("g.csv", "head,head_name,relation,tail,from,to\n1,al,weds,2,1990,2001\n", "--columns"),
        ("g.tsv", "one\trelation\tother\nal\tweds\tjo\nal\tknows\tjo\n", "--header"),
        ("g.tsv", "s\tp\to\nal\tp\tjo\n", "--header"),
        ("g.txt", "2\n1 2 0\n2 1 0\n", "--columns"),
        ("g.tsv", "al\tweds\tjo\t1999\njo\tweds\tal\t1999\n", "--columns"),
        ("g.tsv", "who\tdoes\twhom\nal\tweds\tjo\njo\tweds\tal\n", "--header"),
        ("g.tsv", "al\tweds\t\"jo\njo\tweds\tal\"\n", "quote"),
        ("g.csv", "head,relation,tail\nal,weds,jo,jr\n", "g.csv:2:"),
        ("g.nt", "<u:al> <u:weds> <u:jo .\n<u:jo> <u:weds> <u:al> .\n", "g.nt:"),
        ("g.obo", "format-version: 1.4\n\n[Term]\nid: T:1\n", "OBO"),
        ("g.tsv", "\n", "empty"),
    ] {
        sandbox.write(file, text);
        for command in ["datalog", "axioms"] {
            sandbox.run(&format!("{command} {file}")).exits(2).says(cause);
        }
    }
    sandbox.run("info g.txt").exits(2).says("--columns");
    sandbox.run("info g.obo").exits(2).says("OWL release");
}

#[test]
fn names_that_look_alike_stay_apart() {
    let sandbox = Sandbox::new();
    sandbox.write("g.tsv", "al\tweds\tjo\nJo\tweds\tal\n");
    assert!(sandbox.run("datalog g.tsv").says("`jo` and `Jo`").sentences().is_empty());
    sandbox.write("g.tsv", "a\trdf:type\tP\nb\trdf:type\thttp://x.example/P\n");
    let apart = sandbox.run("axioms g.tsv --disjointness").sentences();
    assert_eq!(apart, ["<http://x.example/P> and P SubClassOf Nothing"]);
}

#[test]
fn a_word_is_shown_as_typed_and_written_as_one_iri() {
    let sandbox = Sandbox::new();
    for (word, shown) in [
        ("ZOO:Cat", "ZOO:Cat"),
        ("Bär", "Bär"),
        ("big cat's #1", "'big cat\\'s #1'"),
        ("a SubClassOf b", "'a SubClassOf b'"),
        ("<u:A> a <u:B> . <u:C>", "'<u:A> a <u:B> . <u:C>'"),
    ] {
        sandbox.write(
            "g.tsv",
            format!("a\trdf:type\t{word}\na\trdf:type\tP\nb\trdf:type\tP\nc\trdf:type\tQ\n"),
        );
        assert_eq!(sandbox.run("axioms g.tsv").sentences(), [format!("{shown} SubClassOf P")]);
        for file in ["r.ttl", "r.ofn", "r.txt"] {
            sandbox.run(&format!("axioms g.tsv -o {file}")).exits(0);
        }
        for file in ["r.ttl", "r.ofn"] {
            sandbox.run(&format!("check {file} r.txt")).exits(0);
            assert!(sandbox.run(&format!("axioms g.tsv --ontology {file}")).sentences().is_empty());
        }
    }
}

/// Version 0.2.0 wrote the names of such classes as they stand in their IRIs.
#[test]
fn what_was_stored_with_encoded_words_still_opens() {
    let sandbox = Sandbox::new();
    sandbox.write("g.tsv", "a\trdf:type\tbig cat\na\trdf:type\tP\n");
    sandbox.write("old.txt", "# status: exact\nbig%20cat SubClassOf P  # 1 individual\n");
    sandbox.run("check g.tsv old.txt").exits(0);
    sandbox.pipe("?\n", "explore j.jsonl --ontology g.tsv --attributes simple").says("'big cat'");
    assert!(sandbox.read("j.jsonl").contains("big%20cat"));
}

#[test]
fn entities_are_expanded_within_a_limit() {
    let sandbox = Sandbox::new();
    let file = |entities: &str| {
        format!(
            "<?xml version='1.0'?>\n<!DOCTYPE r:RDF [\n{entities}\n]>\n\
             <r:RDF xmlns:r='http://www.w3.org/1999/02/22-rdf-syntax-ns#' xmlns='urn:t#' xml:lang=''>\n\
             <r:Description r:about='&e9;a'><name>A</name><weds r:resource='&e9;b'/></r:Description>\n\
             <r:Description r:about='&e9;b'><weds r:resource='&e9;a'/></r:Description></r:RDF>"
        )
    };
    sandbox.write(
        "g.rdf",
        file("<!ENTITY e0 'urn:'> <!-- <!ENTITY old> -->\n<!ENTITY e9 \"&e0;t#\">"),
    );
    assert_eq!(sandbox.run("datalog g.rdf").sentences(), MUTUAL);
    let nested =
        (1..10).map(|it| format!("<!ENTITY e{it} '{}'>", format!("&e{};", it - 1).repeat(10)));
    sandbox.write("g.rdf", file(&format!("<!ENTITY e0 'urn:t#'>{}", nested.collect::<String>())));
    sandbox.run("datalog g.rdf").exits(2).says("g.rdf:2:").says("limit");
    sandbox.write("g.rdf", file("<!ENTITY e9 SYSTEM 'data/bike.cnf'>"));
    sandbox.run("datalog g.rdf").exits(2).says("no file is opened");
}

#[test]
fn the_files_of_one_graph_are_judged_together() {
    let sandbox = Sandbox::new();
    sandbox.write("a.tsv", "head\ttail\trelation\nal\tjo\tweds\n");
    sandbox.write("b.tsv", "jo\tal\tweds\n");
    sandbox.run("datalog a.tsv b.tsv").exits(2).says("b.tsv:1:").says("--columns");
    sandbox.run("datalog b.tsv a.tsv").exits(2).says("--columns");
    sandbox.run("datalog a.tsv b.tsv --columns 1,2,3").exits(2).says("other columns");
    assert_eq!(sandbox.run("datalog a.tsv b.tsv --columns 1,3,2").sentences(), MUTUAL);
    sandbox.write("a.tsv", "drug\tillness\trelation\nasa\tpain\ttreats\n");
    sandbox.run("datalog a.tsv --header yes").exits(2).says("--columns");
    sandbox.write("a.tsv", "al\tweds\tjo\n");
    sandbox.write("b.tsv", "cy\tweds\tdi\nal\tknows\tjo\njo\tknows\tal\n");
    sandbox.run("datalog a.tsv b.tsv").exits(0);
}

#[test]
fn a_word_of_a_table_means_the_name_in_its_schema() {
    let sandbox = Sandbox::new();
    sandbox.write("g.tsv", "rex\trdf:type\tDog\ntib\trdf:type\tPet\n");
    sandbox.write_owl(
        "schema.ofn",
        "SubClassOf(:Dog :Pet) AnnotationAssertion(rdfs:seeAlso :Dog <urn:/Dog>)",
    );
    sandbox.write_owl("schema.ttl", ":Dog rdfs:subClassOf :Pet ; rdfs:seeAlso <urn:/Dog> .");
    assert_eq!(
        sandbox.run("datalog g.tsv schema.ttl --constraints").sentences(),
        ["pet(X) :- dog(X)."]
    );
    assert_eq!(
        sandbox.run("datalog g.tsv schema.ofn --constraints").sentences(),
        ["pet(X) :- dog(X)."]
    );
    assert_eq!(
        sandbox.run("axioms g.tsv --ontology schema.ofn --disjointness").sentences(),
        ["Thing SubClassOf Pet"]
    );
    sandbox.write_owl("schema.ofn", "SubClassOf(:Dog <urn:other#Pet>) SubClassOf(:Dog :Pet)");
    sandbox.run("datalog g.tsv schema.ofn").exits(2).says("`Pet` may be");
}

#[test]
fn info_describes_what_only_datalog_reads() {
    let sandbox = Sandbox::new();
    for (file, text) in [
        ("g.tsv", "al\tweds\tjo\ncy\tweds\tdi\n# a note\n"),
        ("g.tsv", "<al>\t<weds>\t<jo>.\n<cy>\t<weds>\t<di>.\n"),
        ("g.csv", ",head,relation,tail\n0,al,weds,jo\n1,cy,weds,di\n"),
    ] {
        sandbox.write(file, text);
        assert!(
            sandbox.run(&format!("info {file}")).exits(0).out.contains("individuals: 4"),
            "{text}"
        );
    }
}

#[test]
fn other_inputs_are_not_taken_for_graphs() {
    let sandbox = Sandbox::new();
    for (file, text) in [
        ("t.tsv", "name\tcolour\tsize\nx\tred\tbig\ny\t<NA>\tsmall\nz\tred\tsmall\n"),
        ("r.txt", "# subject, predicate, object\na -> b\n"),
        ("f.txt", "c about, head, relation, tail\np cnf 2 1\n-1 2 0\n"),
    ] {
        sandbox.write(file, text);
        assert!(!sandbox.run(&format!("info {file}")).exits(0).out.contains("triples"), "{text}");
    }
    sandbox.run("info t.tsv --scale nope=nominal").exits(2).says("`nope`");
}

#[test]
fn files_that_disagree_on_a_full_stop_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("a.tsv", "x\tin\tU.S.\ny\tin\tU.S.\n");
    sandbox.write("b.tsv", "U.S.\thas\tx\nU.S.\thas\ty\n");
    for files in ["a.tsv b.tsv", "b.tsv a.tsv"] {
        sandbox.run(&format!("datalog {files}")).exits(2).says("`U.S.`").says("join the files");
    }
    for (first, second) in [("x\tin\t<U.S.>\n", "y\tin\t<U.S>\n"), ("Jr.\tis\tx\n", "Jr\tis\ty\n")]
    {
        sandbox.write("a.tsv", first);
        sandbox.write("b.tsv", second);
        sandbox.run("datalog a.tsv b.tsv").exits(0);
    }
    sandbox.write("a.tsv", "al\tweds\tjo.\n");
    sandbox.write("b.tsv", "jo\tweds\tal.\n");
    assert_eq!(sandbox.run("datalog a.tsv b.tsv").sentences(), MUTUAL);
}

#[test]
fn a_word_means_an_individual_that_is_only_in_facts() {
    let sandbox = Sandbox::new();
    sandbox.write("a.tsv", "al\tweds\tjo\n");
    sandbox.write_owl(
        "b.ttl",
        ":jo :weds :al . :page a owl:AnnotationProperty . :al :page <urn:/al> .",
    );
    assert_eq!(sandbox.run("datalog a.tsv b.ttl").sentences(), MUTUAL);
}

#[test]
fn a_word_means_the_name_in_its_schema_though_the_table_has_both() {
    let sandbox = Sandbox::new();
    sandbox.write("g.tsv", "rex\trdf:type\tDog\ntib\trdf:type\t<urn:/Dog>\ntom\trdf:type\tPet\n");
    sandbox.write_owl("schema.ttl", "<urn:/Dog> rdfs:subClassOf :Pet .");
    assert_eq!(
        sandbox.run("datalog g.tsv schema.ttl --constraints").sentences(),
        ["pet(X) :- dog(X)."]
    );
}

#[test]
fn weights_are_not_taken_for_predicates() {
    let sandbox = Sandbox::new();
    for (text, columns) in [
        ("source,target,weight\nal,jo,1\njo,al,NA\n", "--columns 1,3,2 --header yes"),
        ("id,source,target\ne1,al,jo\ne2,jo,al\n", "--columns 2,1,3 --header yes"),
    ] {
        sandbox.write("g.csv", text);
        sandbox.run("datalog g.csv").exits(2).says("weights").says(columns);
        sandbox.run(&format!("datalog g.csv {columns}")).exits(0);
    }
    sandbox.write("g.csv", "head,tail,r\nal,jo,1\njo,al,2\n");
    sandbox.run("datalog g.csv").exits(0);
}

#[test]
fn a_fact_between_the_words_of_a_header_is_not_lost() {
    let sandbox = Sandbox::new();
    for (options, text) in [
        ("", "head\topposes\ttail\nup\tdefies\tdown\n"),
        ("", "end\tfollows\tstart\nup\tdefies\tdown\n"),
        ("--columns 1,2,3", "head\topposes\ttail\nup\tdefies\tdown\n"),
        ("--columns 1,3,2", "head\ttail\topposes\nup\tdown\tdefies\n"),
    ] {
        sandbox.write("g.tsv", text);
        let run = |header: &str| sandbox.run(&format!("axioms g.tsv {options} {header}"));
        run("").exits(2).says("g.tsv:1:").says("--header");
        run("--header no").exits(0).says("over 2 attributes");
        run("--header yes").exits(0).says("over 1 attribute");
    }
    sandbox.run("axioms g.tsv --columns head,opposes,tail").exits(0).says("over 1 attribute");
}

#[test]
fn a_header_is_not_imposed_on_a_file_without_one() {
    let sandbox = Sandbox::new();
    sandbox.write("a.csv", "who,does,whom\nal,weds,jo\n");
    sandbox.write("b.csv", "jo,weds,al\ncy,weds,di\n");
    sandbox.run("datalog a.csv b.csv --header yes").exits(2).says("first lines differ");
    sandbox.write("b.csv", "who,does,whom\njo,weds,al\n");
    assert_eq!(sandbox.run("datalog a.csv b.csv --header yes").sentences(), MUTUAL);
}

#[test]
fn a_word_does_not_mean_the_target_of_a_link() {
    let sandbox = Sandbox::new();
    sandbox.write("a.tsv", "rome\trdf:type\tCity\noslo\trdf:type\tCity\n");
    sandbox
        .write("b.tsv", "rome\tpage\thttp://x.example/rome\noslo\tpage\thttp://x.example/oslo\n");
    assert_eq!(sandbox.run("datalog a.tsv b.tsv").sentences(), ["city(X) :- page(X,Y)."]);
    sandbox.write_owl(
        "b.ttl",
        ":Town a owl:Class ; <urn:/like> <urn:/x/City> . :rome :page <urn:/x/rome> ; a :Town . \
         :oslo :page <urn:/x/oslo> ; a :Town .",
    );
    sandbox.run("axioms a.tsv --ontology b.ttl -o r.ofn").exits(0).says("`rome` stands for");
    assert!(sandbox.read("r.ofn").contains("<urn:hornpac:/City>"));
}

#[test]
fn other_spellings_of_a_word_meet_the_schema() {
    let sandbox = Sandbox::new();
    const SUBCLASS: &str = "http://www.w3.org/2000/01/rdf-schema#subClassOf";
    let schemas = |name: &str| {
        [
            ("s.ofn", format!("Prefix(z:=<urn:z#>) SubClassOf(<urn:z#{name}> z:Pet)")),
            ("s.ttl", format!("<urn:z#{name}> <{SUBCLASS}> <urn:z#Pet> . @prefix z: <urn:z#> .")),
            (
                "s.rdf",
                format!(
                    "<r:RDF xmlns:r='http://www.w3.org/1999/02/22-rdf-syntax-ns#' xmlns:z='urn:z#' \
                     xmlns='http://www.w3.org/2000/01/rdf-schema#'><r:Description r:about='urn:z#{name}'>\
                     <subClassOf r:resource='urn:z#Pet'/></r:Description></r:RDF>"
                ),
            ),
        ]
    };
    for (word, name) in [
        ("z:Dog", "Dog"),
        (":Dog", "Dog"),
        ("GO:01", "GO_01"),
        ("big dog", "big%20dog"),
        ("Dog.", "Dog"),
    ] {
        sandbox.write("g.tsv", format!("rex\trdf:type\t{word}\ntib\trdf:type\tPet\n"));
        for (file, text) in schemas(name) {
            sandbox.write(file, text);
            let ran = sandbox.run(&format!("axioms g.tsv --ontology {file} --disjointness"));
            assert_eq!(ran.sentences(), ["Thing SubClassOf Pet"], "{word} in {file}");
        }
    }
    sandbox.write("g.tsv", "rex\trdf:type\ty:Dog\n");
    sandbox.run("axioms g.tsv --ontology s.ttl").exits(2).says("declare its prefix");
    sandbox.write("g.tsv", "rex\trdf:type\tCat\n");
    sandbox.run("axioms g.tsv --ontology s.ttl").exits(0).says("no word is");
    sandbox.write("a.tsv", "al\tweds\tJr.\n");
    sandbox.write("b.nt", "<urn:z#Jr.> <urn:z#weds> <urn:z#al> .\n");
    assert_eq!(sandbox.run("datalog a.tsv b.nt").sentences(), MUTUAL);
}

#[test]
fn a_word_means_an_iri_of_any_shape() {
    let sandbox = Sandbox::new();
    let shapes =
        [("#", "Pet"), ("", "Pet"), ("urn:zoo:", "<urn:zoo:Pet>"), ("http://x.example/", "Pet")];
    for (namespace, pet) in shapes {
        let schema = format!("@prefix z: <{namespace}> . z:Dog rdfs:subClassOf z:Pet .");
        sandbox.write_owl("s.ttl", &schema);
        sandbox.write_owl("f.ttl", &format!("@prefix z: <{namespace}> . z:jo z:weds z:al ."));
        for prefix in ["", ":", "z:"] {
            sandbox.write("g.tsv", format!("rex\trdf:type\t{prefix}Dog\ntib\trdf:type\tPet\n"));
            let ran = sandbox.run("axioms g.tsv --ontology s.ttl --disjointness");
            assert_eq!(
                ran.sentences(),
                [format!("Thing SubClassOf {pet}")],
                "{prefix} for {namespace}"
            );
            sandbox.write("g.tsv", format!("{prefix}al\t{prefix}weds\tjo\n"));
            let ran = sandbox.run("datalog g.tsv f.ttl");
            assert!(ran.out.contains("% support 2"), "{prefix} for {namespace}: {ran:?}");
        }
    }
    sandbox.write("g.tsv", "urn:t#al\tweds\tjo\n");
    sandbox.write_owl("f.ttl", ":jo :weds :al .");
    assert_eq!(sandbox.run("datalog g.tsv f.ttl").sentences(), MUTUAL);
}

#[test]
fn a_declared_prefix_is_expanded_wherever_its_iri_stands() {
    let sandbox = Sandbox::new();
    sandbox.write("g.tsv", "far:al\tweds\tjo\n");
    sandbox.write_owl("f.ttl", "@prefix far: <http://x.example/> . :jo :weds far:al .");
    assert_eq!(sandbox.run("datalog g.tsv f.ttl").sentences(), MUTUAL);
    sandbox.write_owl("h.ttl", "@prefix far: <http://y.example/> . :jo :knows far:al .");
    sandbox.run("datalog g.tsv f.ttl h.ttl").exits(2).says("`far:al` may be");
}

#[test]
fn a_table_of_iris_is_a_schema_unless_it_has_words_for_names() {
    let sandbox = Sandbox::new();
    let schema = "<urn:z#Dog>,rdfs:subClassOf,<urn:z#Pet>\n<urn:z#Dog>,rdfs:label,dog\n";
    sandbox.write("g.tsv", "rex\trdf:type\tDog\ntib\trdf:type\tPet\n");
    sandbox.write("s.csv", schema);
    assert_eq!(sandbox.run("datalog g.tsv s.csv --constraints").sentences(), ["pet(X) :- dog(X)."]);
    sandbox.write("s.csv", format!("{schema}tom,rdf:type,<urn:z#Pet>\n"));
    sandbox.run("datalog g.tsv s.csv").exits(2).says("`Dog` may be <urn:z#Dog>");
    sandbox.write("s.csv", "rex,owl:sameAs,<urn:z#rex>\n");
    sandbox.run("datalog g.tsv s.csv").exits(0);
}

#[test]
fn no_spelling_of_a_word_silently_misses_a_table_with_texts() {
    let sandbox = Sandbox::new();
    let rows = ["rdfs:subClassOf,<urn:z#Pet>", "rdfs:label,CL_1", "<urn:z#says>,It barks"];
    sandbox.write("s.csv", rows.map(|row| format!("<urn:z#CL_1>,{row}\n")).concat());
    for word in ["CL_1", ":CL_1", "CL:1", "z:CL_1"] {
        sandbox.write("g.tsv", format!("rex\trdf:type\t{word}\n"));
        sandbox.run("axioms g.tsv --ontology s.csv").exits(2).says("may be <urn:z#CL_1>");
    }
    sandbox.write("g.tsv", "rex\trdf:type\t<urn:z#CL_1>\ntib\trdf:type\t<urn:z#Pet>\n");
    let rules = sandbox.run("datalog g.tsv s.csv").sentences();
    assert!(rules.contains(&"pet(X) :- cL_1(X).".into()), "{rules:?}");
    sandbox.write("g.tsv", "rex\trdf:type\t<urn:z#CL_1>\ntib\trdf:type\tCL_1\n");
    sandbox.run("datalog g.tsv s.csv").exits(2).says("may be <urn:z#CL_1>");
}

#[test]
fn a_name_that_one_table_keeps_apart_from_an_iri_is_apart_in_all() {
    let sandbox = Sandbox::new();
    sandbox.write("a.tsv", "gene:1\tbinds\tgene:2\nhttp://x.example/1\tnames\tgene:3\n");
    sandbox.write("b.tsv", "gene:2\tbinds\tgene:1\n");
    assert_eq!(
        sandbox.run("datalog a.tsv b.tsv --header no").sentences(),
        ["binds(X,Y) :- binds(Y,X)."]
    );
}

#[test]
fn a_word_that_is_a_whole_iri_means_it() {
    let sandbox = Sandbox::new();
    for object in ["urn:product:7", "mailto:jo@x.example"] {
        sandbox.write("f.nt", format!("<urn:person:1> <urn:is:likes> <{object}> .\n"));
        sandbox.write("g.tsv", format!("urn:person:1\thas\t{object}\n"));
        let rules = sandbox.run("datalog g.tsv f.nt").sentences();
        assert!(rules.iter().any(|rule| rule.starts_with("has(X,Y) :- ")), "{object}: {rules:?}");
    }
}

#[test]
fn a_number_is_not_taken_for_the_end_of_an_iri() {
    let sandbox = Sandbox::new();
    sandbox.write("f.nt", "<urn:person:2> <urn:is:likes> <urn:person:al> .\n");
    for subject in ["al", "1984", "2"] {
        sandbox.write("g.tsv", format!("{subject}\thas\tjo\nal\tstars\t2\n"));
        sandbox.run("datalog g.tsv f.nt --header no").exits(2).says("<urn:person:2> or a number");
    }
    sandbox.write("g.tsv", "al\thas\tjo\nal\tstars\t\"2\"^^xsd:decimal\n");
    sandbox.run("datalog g.tsv f.nt --header no").exits(0).says("literal");
    sandbox.write("g.tsv", "2\thas\tal\n");
    sandbox.run("datalog g.tsv f.nt").exits(0).says("`2` stands for <urn:person:2>");
}
