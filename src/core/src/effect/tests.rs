use serde_json::{Value, json};

use super::Agreement::*;
use super::*;

fn aftermath(mut parts: Value) -> Aftermath {
    parts["from"] = json!("http://app.test/basket");
    serde_json::from_value(parts).unwrap()
}

fn shows(texts: &[&str]) -> Value {
    json!({ "changes": { "appeared": texts } })
}

fn sends(method: &str, path: &str, body: &str, status: u16) -> Value {
    let url = format!("http://app.test{path}");
    json!({ "requests": [{ "method": method, "url": url, "body": body, "status": status }] })
}

#[test]
fn a_step_on_trial_must_do_what_it_did() {
    let post = |path, status| sends("POST", path, "", status);
    let operation = |name| sends("POST", "/gql", &json!({ "operationName": name }).to_string(), 200);
    let also = |mut one: Value, other: Value| {
        one["requests"] = other["requests"].clone();
        one
    };
    for (green, later, expected) in [
        (shows(&["Order 17 placed"]), shows(&["Order 204 placed"]), Followed),
        (shows(&["Order placed"]), shows(&["Order failed"]), Lacking),
        (shows(&["Order placed"]), shows(&["Order Placed."]), Followed),
        (shows(&["Order placed"]), json!({}), Lacking),
        (shows(&["Saving"]), json!({ "changes": { "passed": ["Saving"] } }), Followed),
        (shows(&["Guests", "Rooms", "Kim"]), shows(&["Guests", "Rooms", "Ada"]), Followed),
        (shows(&["12:30:01", "Done"]), shows(&["12:30:02"]), Lacking),
        (json!({ "changes": { "appeared": ["Menu"], "faded": ["Saved"] } }), shows(&["Menu"]), Followed),
        (json!({ "changes": { "appeared": ["Menu"], "went": ["Saved"] } }), shows(&["Menu"]), Lacking),
        (json!({ "changes": { "faded": ["Saved"] } }), json!({}), Lacking),
        (post("/orders/17/pay", 200), post("/orders/99/pay", 201), Followed),
        (post("/pay", 200), post("/pay", 500), Lacking),
        (post("/pay", 200), post("/cancel", 200), Contradicted),
        (operation("Pay"), operation("Cancel"), Contradicted),
        (post("/bill?do=send", 200), post("/bill?do=park", 200), Lacking),
        (post("/bill?do=send", 200), post("/bill?format=json", 200), Followed),
        (
            sends("POST", "/", "action=send&to=kim", 200),
            sends("POST", "/", "to=ada&action=send", 200),
            Followed,
        ),
        (
            sends("PUT", "/", r#"{"status":"paid"}"#, 200),
            sends("PUT", "/", r#"{"status":"held"}"#, 200),
            Lacking,
        ),
        (
            json!({ "tabs": ["http://app.test/terms/1"] }),
            json!({ "tabs": ["http://app.test/terms/2"] }),
            Followed,
        ),
        (
            json!({ "tabs": ["http://app.test/terms"] }),
            json!({ "tabs": ["http://app.test/privacy"] }),
            Lacking,
        ),
        (json!({ "downloads": ["may.csv"] }), json!({ "downloads": ["june.csv"] }), Followed),
        (json!({ "downloads": ["may.csv"] }), json!({ "downloads": ["may.pdf"] }), Lacking),
        (shows(&["Sending"]), shows(&["Sending", "Upload failed"]), Lacking),
        (shows(&["1 error", "Title"]), shows(&["1 error", "Title", "Title is missing"]), Followed),
        (shows(&["Done"]), also(shows(&["Done"]), post("/wipe", 200)), Contradicted),
        (shows(&["Done"]), also(shows(&["Done"]), sends("GET", "/news", "", 200)), Followed),
        (json!({ "to": ["http://app.test/pay"] }), json!({ "to": ["http://app.test/pay?t=1"] }), Followed),
        (json!({ "to": ["http://app.test/pay"] }), json!({ "to": ["http://app.test/help"] }), Lacking),
    ] {
        let effect = Effect::of(&aftermath(green.clone()), &Redactor::default());
        let agreement = effect.compare(&aftermath(later.clone()), &Redactor::default());
        assert_eq!(agreement, expected, "{green} then {later}");
    }
}

#[test]
fn a_second_green_run_leaves_out_what_varied() {
    let redactor = Redactor::default();
    let first = Effect::of(&aftermath(shows(&["Welcome", "Kim"])), &redactor);
    let second = first.confirmed_by(&aftermath(shows(&["Welcome", "Ada"])), &redactor);
    assert_eq!(second.to_string(), "showed \"Welcome\"");
    assert_eq!(second.confirmed_by(&aftermath(shows(&["Welcome", "Lou"])), &redactor), second);

    let [paid, held] =
        ["paid", "held"].map(|it| aftermath(sends("PUT", &format!("/bill?do=set&status={it}"), "", 200)));
    assert_eq!(
        Effect::of(&paid, &redactor).confirmed_by(&held, &redactor).to_string(),
        "sent PUT /bill do=set (2xx)"
    );
}

#[test]
fn typed_text_is_masked() {
    let mut redactor = Redactor::default();
    redactor.note_typed("quince jam", false);
    let effect = Effect::of(&aftermath(shows(&["Added quince jam"])), &redactor);
    assert!(!effect.to_string().contains("quince"), "{effect}");
}
