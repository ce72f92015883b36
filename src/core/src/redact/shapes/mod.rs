//! Finds secrets by their form alone, for those that a page shows and no test typed.

mod labelled;
mod numbers;
mod phrase;
mod tokens;

pub use self::phrase::in_pieces as phrases_in_pieces;
use super::spans::Span;

/// As in `PIN 482913`.
const SHORTEST: usize = 10;

/// Every stretch of `text` that is shaped like a secret.
pub fn find(text: &str) -> Vec<Span> {
    if text.len() < SHORTEST {
        return Vec::new();
    }
    let finders: [fn(&str) -> Vec<Span>; 5] =
        [tokens::random, tokens::codes, numbers::find, labelled::find, phrase::find];
    finders.iter().flat_map(|find| find(text)).collect()
}

/// What only the text around it can show to be a secret.
pub fn across_pieces(text: &str) -> impl Iterator<Item = Span> {
    numbers::find(text).into_iter().chain(labelled::find(text))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::redact::spans::replaced;

    fn starred(text: &str) -> String {
        let spans = find(text).into_iter().map(|span| Span { mask: "*".into(), ..span });
        replaced(text, spans.collect()).into_owned()
    }

    #[test]
    fn keys_cards_codes_and_phrases_are_found() {
        for (text, masked) in [
            ("Use zq_live_4eC39HqLyjWDarjtT1zdp7dc now", "Use zq_live_* now"),
            ("zq_test_8f3k2m9x1q7w5e4r", "zq_test_*"),
            ("zq_live_abcdefghijklmnop", "zq_live_*"),
            ("wJ4lrXUtnFE9I/K7MDENG/bPxRf2CYQ8zT5LmN3v", "*"),
            (
                "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiIxMjM0NTY3ODkwIn0.dBjftJeZ4CVP-mB92K27uhbUJU1p1r_wW1gFWFOEjXk",
                "*",
            ),
            ("key=9f86d081884c7d659a2feaa0c55ad015;", "key=*;"),
            ("AKIAQ7RMX2LPWN4TZB6H", "*"),
            ("7KQ2M-XW9PD-4RT8B-HJ3NV", "*"),
            ("Visa 4012 8888 8888 1881 12/29", "Visa * 12/29"),
            ("No. 17 3782-822463-10005.", "No. 17 *."),
            ("5555555555554444", "*"),
            ("To NO93 8601 1117 947 today", "To * today"),
            ("API key: 3fa85f64-5717-4562-b3fc-2c963f66afa6.", "API key: *."),
            ("Your verification code is 482913", "Your verification code is *"),
            ("Temporary password\nWinter!2031x", "Temporary password\n*"),
            (
                "Save: ridge maple cannon velvet orbit tiny harvest puzzle lemon swift anchor dune.",
                "Save: *.",
            ),
            (
                "1. ridge 2. maple 3. cannon 4. velvet 5. orbit 6. tiny 7. harvest 8. puzzle 9. lemon 10. swift 11. anchor 12. dune",
                "1. *",
            ),
        ] {
            assert_eq!(starred(text), masked);
        }
    }

    #[test]
    fn names_ids_amounts_and_prose_are_left() {
        for text in [
            "getUserProfileV2SettingsPanel",
            "checkout_submit_button_2024_variant_b",
            "/assets/images/Products/Large/IMG_20240131_101500.jpg",
            "row-3fa85f64-5717-4562-b3fc-2c963f66afa6",
            "507f1f77bcf86cd799439011",
            "Order 4012 8888 8888 1882",
            "North 1767021589004",
            "0.4012888888881881",
            "2021 2022 2023 2024",
            "INV-2024-0001-0042",
            "Key PROJ-1234",
            "Password must have 8 characters",
            "Token 2031-05-01",
            "API key ‹secret-a1b2c3›",
            "pack your bags and take the early train from here with some friends today",
        ] {
            assert_eq!(starred(text), text);
        }
    }
}
