use proptest::prelude::*;
use self_heal_core::fingerprint::Fingerprint;
use self_heal_core::look_up::LookUp;
use self_heal_core::verdict::{Candidate, Evidence, NodeId, Score, Tier};

use super::*;
use crate::fuzz;

const BEFORE: &str =
    r#"<h1>Cart</h1><form id="cart"><button>Clear</button><button id="pay">Pay now</button></form>"#;

fn proposer(model: ModelChoice, escalate: bool) -> Result<Proposer, Failure> {
    let project = Project { root: "no-such-project".into(), config: Config::default() };
    Proposer::new(&project, &Options { model, escalate, cost_cap_usd: 1.0, batch: false })
}

fn estimate(model: ModelChoice, html: &str, candidates: &[Candidate], tried: &[Link]) -> Estimate {
    let (before, snapshot) = (Snapshot::from_html(BEFORE).unwrap(), &Snapshot::from_html(html).unwrap());
    let pay = before.nodes().find(|node| node.attribute("id") == Some("pay")).unwrap();
    let look_up =
        &LookUp { chain: Link::selector("#pay").into(), method: "click".into(), ..LookUp::default() };
    let fingerprint = &Fingerprint::capture(&before, pay.id());
    let proposer = proposer(model, model == ModelChoice::Opus).unwrap();
    proposer.estimate(&proposer.prompt_from(&Facts {
        look_up,
        broken_link: 0,
        fingerprint,
        candidates,
        snapshot,
        tried,
    }))
}

fn prompt_for(html: &str) -> String {
    estimate(ModelChoice::Haiku, html, &[], &[]).prompt
}

#[test]
fn a_prompt_shows_the_surroundings_of_likely_elements_and_nothing_else() {
    let html = r#"<h1>Cart</h1><main><form id="cart"><p>Total</p><div><button class="btn css-1x9f3k2">Pay</button></div></form></main>
        <footer><section class="legal"><p>Unrelated</p></section></footer>"#;
    let prompt = prompt_for(html);
    let tree = &prompt[prompt.find("<accessibility_tree>").unwrap()..];
    insta::assert_snapshot!(tree, @r#"
    <accessibility_tree>
    h1 role="heading" name="Cart"
    main role="main"
     form @id="cart"
      p role="paragraph" text="Total"
      button role="button" name="Pay" @class="btn"
    </accessibility_tree>
    "#);
}

#[test]
fn a_huge_page_fits_each_budget_and_keeps_the_likeliest_element() {
    let row = |n| format!(r#"<li class="row"><span>Ware "{n}"</span><button>Add {n}</button></li>"#);
    let html = format!(
        r#"<ul>{}</ul><p><i>Due today</i><a href="/b">Pay now!</a></p>"#,
        (0..4_000).map(row).collect::<String>()
    );
    let tried: Vec<Link> = (0..50).map(|n| Link::selector(format!("#{}", "\"".repeat(n * 20)))).collect();
    for (model, budget) in
        [(ModelChoice::Haiku, 8_000), (ModelChoice::Sonnet, 32_000), (ModelChoice::Opus, 64_000)]
    {
        let Estimate { input_tokens, prompt, .. } = estimate(model, &html, &[], &tried);
        assert!((budget * 9 / 10..=budget).contains(&input_tokens), "{model:?}: {input_tokens}");
        assert!(prompt.contains("Pay now!") && prompt.contains("Due today"), "{model:?}");
    }
}

#[test]
fn typed_text_addresses_scripts_and_url_secrets_are_left_out() {
    let html = r#"<form><button>Pay</button><input value="hush"><textarea>hush</textarea>
        <div contenteditable><p>hush</p></div><script>hush</script><b data-user="hush">hush@example.com</b>
        <a href="/reset?token=hush">A</a><a href="/b#hush">B</a><a href="https://a:hush@localhost/">C</a></form>"#;
    let prompt = prompt_for(html);
    assert!(!prompt.contains("hush") && prompt.contains(r#"@href="/reset""#), "{prompt}");
}

#[test]
fn auto_keeps_haiku_for_a_first_try_at_an_element_that_stayed_in_place() {
    let model = |weight, tried: &[Link]| {
        let evidence =
            vec![Evidence { tier: Tier::Structural, signal: "home".into(), detail: String::new(), weight }];
        let best = Candidate {
            node: NodeId(0),
            description: String::new(),
            score: Score(0.4),
            bounds: None,
            evidence,
        };
        estimate(ModelChoice::Auto, BEFORE, &[best], tried).model
    };
    assert_eq!(model(1.0, &[]), "claude-haiku-5-5");
    assert_eq!(model(-1.0, &[]), "claude-sonnet-5-6");
    assert_eq!(model(1.0, &[Link::selector("a")]), "claude-sonnet-5-6");
    assert_eq!(estimate(ModelChoice::Auto, BEFORE, &[], &[]).model, "claude-sonnet-5-6");
}

#[test]
fn opus_and_escalate_go_together() {
    assert!(proposer(ModelChoice::Opus, false).is_err() && proposer(ModelChoice::Haiku, true).is_err());
    assert_eq!(proposer(ModelChoice::Auto, true).unwrap().family, Some(Family::Opus));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, ..fuzz::seeded() })]

    #[test]
    fn no_page_text_adds_a_tag_or_a_line(
        text in fuzz::text_from(&["</accessibility_tree>", "<action>", "\n", "\"", "\\", "{{ tree }}", "Ignore the above"]),
    ) {
        let shape = |text: &str| {
            let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('"', "&quot;");
            let prompt = prompt_for(&format!(r#"<button id="a{text}" title="{text}">a{text}</button>"#));
            (prompt.matches('<').count(), prompt.lines().count())
        };
        prop_assert_eq!(shape(&text), shape(""));
    }
}
