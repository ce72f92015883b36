use crate::fixture::{Case, verdicts};
use crate::look_up::Reads;

/// In each page `@` stands for the attributes of the checked element, whose id gains a prefix.
fn renamed(title: &'static str, green: &str, later: &str) -> Case {
    let page = |html: &str, marks| format!("<h1>Ferry</h1>{}", html.replace('@', marks));
    Case::new(title, page(green, "it id=it class=mark"), page(later, "it id=my-it class=mark"))
        .asserting_visible()
}

/// The same, where the later page has no element that may be used.
fn spoilt(title: &'static str, green: &str, later: &str) -> Case {
    renamed(title, green, &later.replace('@', "id=my-it class=mark"))
}

#[test]
fn a_check_needs_the_element_itself_as_recorded() {
    const RULE: &str = "not-as-recorded";
    let long = |end: &str| {
        format!("<p @>Thank you for travelling with us across the sound today. Your ticket is {end}</p>")
    };
    let cases = [
        renamed("case and punctuation", "<p @>Seat held.</p>", "<div><div @><b>SEAT</b> held</div></div>")
            .heals_unasked(),
        renamed(
            "a time and a token",
            "<p @>Held at 09:14 as x7f3k2q9</p>",
            "<p @>Held at 17:02 as 4b8d1c7e</p>",
        )
        .heals_unasked(),
        renamed("other words", "<p @>Seat held</p>", "<p @>Seat waitlisted</p>")
            .asserting_part("Seat")
            .proposed_by(RULE),
        renamed("other words, read", "<p @>Seat held</p>", "<p @>Seat waitlisted</p>")
            .reading()
            .proposed_by(RULE),
        renamed("other words, left to the assertion", "<p @>Seat held</p>", "<p @>Seat waitlisted</p>")
            .asserting_text("Seat held")
            .flagged_by("value-changed"),
        renamed("another number", "<p @>2 seats held</p>", "<p @>0 seats held</p>").proposed_by(RULE),
        renamed("the end of a long text", &long("valid"), &long("void")).proposed_by(RULE),
        renamed("in Thai", "<p @>จองสำเร็จ</p>", "<p @>จองล้มเหลว</p>").proposed_by(RULE),
        renamed("a symbol", "<p @>Seat 🟢</p>", "<p @>Seat 🔴</p>").proposed_by(RULE),
        spoilt("a negation", "<p @>Seat held</p>", "<p @>Seat not held</p>").fails_by("meaning-changed"),
        spoilt("a failed value", "<p @>Deck B</p>", "<p @>Deck undefined</p>").fails_by("broken-text"),
        renamed("what varies", "<p @>Held for Ida</p>", "<p @>Held for Noor</p>")
            .on_another_run("<p it>Held for Tom</p>")
            .heals_unasked(),
        renamed("beside what varies", "<p @>Held for Ida</p>", "<p @>Lost for Noor</p>")
            .on_another_run("<p it>Held for Tom</p>")
            .proposed_by(RULE),
        renamed("a negation in what varies", "<p @>Seat is held</p>", "<p @>Seat was not held</p>")
            .on_another_run("<p it>Seat has been held</p>")
            .proposed_by(RULE),
        spoilt("a failed value in what varies", "<p @>Held for Ida</p>", "<p @>Held for null</p>")
            .on_another_run("<p it>Held for Tom</p>")
            .fails_by("broken-text"),
        renamed(
            "a denial before it",
            "<p>Found</p><div @>Oslo</div>",
            "<p>Nothing found, not even <b @>Oslo</b></p>",
        )
        .asserting_text("Oslo")
        .proposed_by(RULE),
        renamed("it can have no state", "<button @>Board</button>", "<div @ role=button>Board</div>")
            .with(|it| it.reads = Reads::State)
            .proposed_by("kind-changed"),
        renamed(
            "it declares its state",
            "<button @>Board</button>",
            "<div @ role=button aria-disabled=false>Board</div>",
        )
        .with(|it| it.reads = Reads::State)
        .heals_unasked(),
        renamed(
            "a state that the test may deny",
            "<li><b @>Sea</b></li>",
            "<li class=is-shut><b @>Sea</b></li>",
        )
        .with(|it| it.reads = Reads::Anything)
        .proposed_by(RULE),
        renamed(
            "a state that it had",
            "<li class=closed><b @>Sea</b></li>",
            "<li class=is-shut><b @>Sea</b></li>",
        )
        .with(|it| it.reads = Reads::Anything)
        .heals_unasked(),
        renamed("markup that may be its wrapper's", "<b @>Sea</b>", "<b class=calm><i @>Sea</i></b>")
            .with(|it| it.reads = Reads::Attribute)
            .proposed_by(RULE),
        renamed("its role", "<p @ role=status>Seat</p>", "<p @ role=alert>Seat</p>").proposed_by(RULE),
        renamed("its name", "<b @ title=Calm>Sea</b>", "<b @ title=Stormy>Sea</b>").proposed_by(RULE),
        renamed("its state", "<button @>Board</button>", "<button @ disabled>Board</button>")
            .proposed_by(RULE),
        renamed(
            "its state, left to the assertion",
            "<button @>Board</button>",
            "<button @ disabled>Board</button>",
        )
        .with(|it| it.reads = Reads::State)
        .heals_unasked(),
        renamed(
            "a part's state",
            "<p @><input type=checkbox checked>Car</p>",
            "<p @><input type=checkbox>Car</p>",
        )
        .proposed_by(RULE),
        renamed(
            "its drawing",
            "<p @><svg><path d='M1 1'/></svg>Sea</p>",
            "<p @><svg><path d='M2 9'/></svg>Sea</p>",
        )
        .proposed_by(RULE),
        renamed(
            "its icon's class",
            "<p @><i class='bi bi-sun'></i>Sea</p>",
            "<p @><i class='bi bi-tornado'></i>Sea</p>",
        )
        .proposed_by(RULE),
        renamed(
            "its icon's class, renamed",
            "<p @><i class=bi-sun></i>Sea</p>",
            "<p @><i class=k-bi-sun></i>Sea</p>",
        )
        .heals_unasked(),
        renamed("its image", "<img @ alt=Map src=/a/north.png>", "<img @ alt=Map src=/a/blank.png>")
            .proposed_by(RULE),
        renamed(
            "its image, built anew",
            "<img @ alt=Map src=/a/north.3fa85f64.png>",
            "<img @ alt=Map src=/b/north.77b0e4dd.png>",
        )
        .heals_unasked(),
        renamed(
            "half checked",
            "<b @ role=checkbox aria-checked=false>All</b>",
            "<b @ role=checkbox aria-checked=mixed>All</b>",
        )
        .proposed_by(RULE),
        renamed("a date of nothing", "<p @>Sails 12 Jan 2026</p>", "<p @>Sails 1 Jan 1970</p>")
            .proposed_by(RULE),
        renamed("the same in digits", "<p @>Sails 2026-01-12</p>", "<p @>Sails 1970-01-01</p>")
            .proposed_by(RULE),
        spoilt("a time with a failed part", "<p @>Sails 10:30</p>", "<p @>Sails 10:30:NaN</p>")
            .fails_by("broken-text"),
        renamed("a long amount", "<p @>Fare ₹12500000</p>", "<p @>Fare ₹99900000</p>").proposed_by(RULE),
        renamed(
            "marked with another outcome",
            "<p @ data-tone=success>Seat</p>",
            "<p @ data-tone=danger>Seat</p>",
        )
        .proposed_by(RULE),
        renamed(
            "marked with the same outcome",
            "<p @ data-tone=success>Seat</p>",
            "<p @ data-tone=positive>Seat</p>",
        )
        .heals_unasked(),
        renamed(
            "the icon of a named button in it",
            "<div @>Sea<button title=Edit><svg><path d='M1 1'/></svg></button></div>",
            "<div @>Sea<button title=Edit><svg><path d='M2 9'/></svg></button></div>",
        )
        .heals_unasked(),
        renamed(
            "the icon of a nameless button in it",
            "<div @>Sea<button><svg><path d='M1 1'/></svg></button></div>",
            "<div @>Sea<button><svg><path d='M2 9'/></svg></button></div>",
        )
        .proposed_by(RULE),
        renamed(
            "the icon of the button that it wraps",
            "<div @><button title=Edit><svg><path d='M1 1'/></svg></button></div>",
            "<div @><button title=Edit><svg><path d='M2 9'/></svg></button></div>",
        )
        .proposed_by(RULE),
        renamed(
            "an icon of its toolbar",
            "<div @><p role=toolbar><svg><path d='M1 1'/></svg>Sea</p></div>",
            "<div @><p role=toolbar><svg><path d='M2 9'/></svg>Sea</p></div>",
        )
        .heals_unasked(),
        renamed(
            "the same icon, now in a toolbar",
            "<div @><p><svg><path d='M1 1'/></svg>Sea</p></div>",
            "<div @><p role=toolbar><svg><path d='M1 1'/></svg>Sea</p></div>",
        )
        .heals_unasked(),
        renamed("its link", "<a @ href=/tickets>Open</a>", "<a @ href=/login>Open</a>").proposed_by(RULE),
        Case::of_version_1(
            "other words, in version 1",
            "<p it id=it class=a>Seat held</p>",
            "<p it class=a>Seat waitlisted</p>",
        )
        .asserting_part("Seat")
        .proposed_by(RULE),
    ];
    insta::assert_snapshot!(verdicts(cases));
}

#[test]
fn a_check_needs_the_same_label_row_and_heading() {
    const RULE: &str = "not-as-recorded";
    const ERROR: &str = "<small @>Required</small>";
    let fields = |first: &str, second: &str| {
        format!("<form><input placeholder=From>{first}<input placeholder=To>{second}</form>")
    };
    let cards = |first: &str, second: &str| {
        format!(
            "<div class=boat><b>Aurora</b><p>Sails daily.</p>{first}</div><div class=boat><b>Selkie</b><p>Sails daily.</p>{second}</div>"
        )
    };
    let lanes = |first: &str, second: &str| {
        format!(
            "<section><h2>Boarded</h2><ul>{first}</ul></section><section><h2>Waiting</h2><ul>{second}</ul></section>"
        )
    };
    let fare = |title, green: &str, later: &str| renamed(title, green, later).asserting_text("£9");
    let cases = [
        fare("a term", "<dl><dt>Fare<dd @>£9</dl>", "<dl><dt>Refund<dd @>£9</dl>").proposed_by(RULE),
        fare("words before it", "<p>Fare <b @>£9</b></p>", "<p>Refund <b @>£9</b></p>").proposed_by(RULE),
        fare("words under it", "<div><b @>£9</b><i>Fare</i></div>", "<div><b @>£9</b><i>Refund</i></div>")
            .proposed_by(RULE),
        fare(
            "a list that became a table",
            "<dl><dt>Fare<dd @>£9</dl>",
            "<table><tr><th>Fare:<td @>£9</table>",
        )
        .heals_unasked(),
        fare(
            "a table that became a line",
            "<table><tr><th>Fare<td @>£9</table>",
            "<p><i>Fare</i> <b @>£9</b></p>",
        )
        .heals_unasked(),
        renamed("another field", &fields("", ERROR), &fields(ERROR, "")).proposed_by(RULE),
        renamed("another card", &cards("<em @>Full</em>", ""), &cards("", "<em @>Full</em>"))
            .proposed_by(RULE),
        renamed("another heading", &lanes("<li @>Ida", ""), &lanes("", "<li @>Ida")).proposed_by(RULE),
        renamed(
            "the next heading of its rank",
            "<h2>Boarded</h2><p @>Ida</p><h2>Waiting</h2>",
            "<h2>Boarded</h2><h2>Waiting</h2><p @>Ida</p>",
        )
        .proposed_by(RULE),
        renamed(
            "a heading with other words",
            "<a href=/>Sent</a><h2>Sent</h2><p @>Ida</p>",
            "<a href=/>Sent</a><h2>Drafts</h2><p @>Ida</p>",
        )
        .proposed_by(RULE),
        renamed(
            "a new subheading",
            "<h2>Boarded</h2><p @>Ida</p>",
            "<h2>Boarded</h2><h3>Deck A</h3><p @>Ida</p>",
        )
        .heals_unasked(),
        renamed(
            "a heading that became a plain title",
            "<h2>Boarded</h2><p @>Ida</p>",
            "<div>Boarded</div><p @>Ida</p>",
        )
        .heals_unasked(),
        renamed("a tooltip that went", "<p @ title=Passenger>Ida</p>", "<p @>Ida</p>").heals_unasked(),
        renamed(
            "a new neighbour",
            "<p>We sail at noon.</p><p @>Seat held</p>",
            "<div><h2>News</h2>Free tea</div><p @>Seat held</p>",
        )
        .heals_unasked(),
    ];
    insta::assert_snapshot!(verdicts(cases));
}

#[test]
fn a_control_belongs_to_the_notice_that_holds_it() {
    let notice = |words: &str, id: &str| {
        format!(
            "<h1>Ferry</h1><div class=toast><p>{words}</p><button it id={id}>Got it</button></div><p>Two cars</p>"
        )
    };
    let case = |title, words, id| {
        Case::new(title, notice("3 new routes this summer", "news-ok"), notice(words, id)).by("#news-ok")
    };
    let banner = |title: &str, id: &str| {
        format!(
            "<h1>Ferry</h1><aside><h3>{title}</h3><p>One.</p><p>Two.</p><p>Three.</p><form><button it id={id}>Accept</button></form></aside>"
        )
    };
    let cases = [
        Case::new("another long banner", banner("Cookies", "it"), banner("Newsletter", "join"))
            .proposed_by("other-holder"),
        Case::new("the same long banner", banner("Cookies", "it"), banner("Cookies", "agree"))
            .heals_unasked(),
        Case::new("its card gained parts", "<div><h2>Filter</h2><a it id=it href=#>Cars</a></div>", "<div><h2>Filter</h2><section><b>By kind</b><a it id=kind href=#>Cars</a></section></div>").heals_unasked(),
        Case::new("its notice lost it, and the next has one", "<div><div class=toast><p>New routes</p><button it id=it>Close</button></div></div>", "<div><div class=toast><p>New routes</p></div><div class=toast><p>Card charged</p><button it id=paid>Close</button></div></div>").proposed_by("other-holder"),
        case("the same notice", "3 new routes this summer", "dismiss").heals_without_a_flag(),
        case("another notice", "Your card was charged", "paid-ok").proposed_by("other-holder"),
        case("another count", "4 new routes this summer", "dismiss").flagged_by("other-holder"),
        case("other words, and only a prefix", "Summer timetable is out", "my-news-ok").heals_unasked(),
        case("words that vary", "Free tea on deck", "dismiss")
            .on_another_run(notice("Win a trip", "news-ok"))
            .heals_unasked(),
    ];
    insta::assert_snapshot!(verdicts(cases));
}

#[test]
fn what_only_stood_around_an_element_may_go() {
    let chat = |author: &str, marks: &str| {
        let message = |author: &str, marks: &str, text: &str| {
            format!("<div class=message><div class=head>{author}</div><div {marks}>{text}</div></div>")
        };
        format!("<h1>Chat</h1><div id=log>{}</div><p>Send</p>", message(author, marks, "Kale is ripe"))
    };
    let (signed, bare) =
        (chat("<b>Ida</b> <i>10:15</i>", "it class=text-old"), chat("<i>10:15</i>", "it class=my-text-old"));
    let panel = |family: &str, part: &str, label: &str| {
        let frame = "<div class='a b c d e'></div>";
        format!(
            "<h1>Plot</h1>{frame}<div it id=beds class={family}-panel><div class='f g h i' role=toolbar aria-label='{label}'>\
             <p>Beds</p><button class={part}-add>Add</button></div></div>"
        )
    };
    let picker = |class: &str, state: &str| {
        format!(
            "<h1>Plot</h1><div it class={class}><p>Beds</p><select><option {state}></option></select></div>"
        )
    };
    let seen = |title, later: String| {
        Case::new(title, panel("my-old-bed", "my-old-bed", "Tools"), later)
            .by(".my-old-bed-panel")
            .asserting_visible()
    };
    let cases = [
        Case::new("a message lost its author", &signed, chat("<i>10:15</i>", "it class=body"))
            .by(".text-old")
            .flagged_by("other-holder"),
        Case::new(
            "the same, in a renamed panel",
            format!("<div id=talk>{signed}</div>"),
            format!("<div id=room>{}</div>", chat("<i>10:15</i>", "it class=body")),
        )
        .by(".text-old")
        .flagged_by("other-holder"),
        Case::new("a message has another author", &signed, chat("<b>Tom</b>", "it class=body"))
            .by(".text-old")
            .proposed_by("other-holder"),
        Case::new("an asserted message lost its author", &signed, &bare)
            .by(".text-old")
            .asserting_text("Kale is ripe")
            .heals_unasked(),
        seen("a panel and its part were renamed, and its toolbar", panel("my-bed", "my-bed", "Actions"))
            .heals_unasked(),
        Case::new(
            "a panel's list has no chosen option any more",
            picker("beds", "selected"),
            picker("k-beds", "hidden"),
        )
        .by(".beds")
        .asserting_visible()
        .heals_unasked(),
        seen("only the panel lost a word", panel("my-bed", "my-old-bed", "Tools")).proposed_by("token-lost"),
    ];
    insta::assert_snapshot!(verdicts(cases));
}
