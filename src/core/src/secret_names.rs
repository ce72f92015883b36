//! The names that tell of a secret. Each check builds on the lists of the narrower ones.

use crate::wording::{identifier_words, listed};

/// What a person types to sign in. A phrase counts wherever it stands, however it is spaced.
const PASSWORD_PHRASES: &str = "password passcode passphrase passwd onetimecode verificationcode \
    authenticationcode authenticatorcode securitycode smscode";
const PASSWORD_WORDS: &str = "otp totp 2fa mfa";
/// What an app keeps for a session. `js/page/collector/attributes.ts` has the same list.
const CREDENTIAL_PARTS: &str = "token secret passw csrf xsrf session apikey api-key";
/// Harmless on a page ("State", "Promo code"), and a credential in a URL.
const URL_WORDS: &str = "code key pass pwd pin sig signature sid sess auth oauth authorization \
    authentication nonce state jwt ticket challenge credential";
/// What is run together with such a word: `accesskey`, `phpsessid`.
const QUALIFIERS: &str = "access api app client confirm id invite license login php private refresh \
    relay reset sso user verify";
/// What a page puts before a secret that it shows. "Key" or "code" alone names a ticket or a product as often.
const SHOWN_PHRASES: &str = "secret token apikey accesskey secretkey privatekey licensekey licencekey setupkey \
    recoverykey recoverycode backupcode accesscode";

/// Whether `text` ends in words that call what follows a secret, such as "Your API key is:".
pub fn announces_a_secret(text: &str) -> bool {
    let text = text.to_lowercase();
    let mut words: Vec<_> = text.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty()).collect();
    words.pop_if(|last| *last == "is");
    let joined = words.concat();
    words.last().is_some_and(|last| *last == "pin" || listed(PASSWORD_WORDS, last))
        || PASSWORD_PHRASES.split(' ').chain(SHOWN_PHRASES.split(' ')).any(|phrase| joined.ends_with(phrase))
}

/// Whether a field's label, name or id says that it takes a password or a one-time code.
pub fn names_a_password(text: &str) -> bool {
    let text = text.to_lowercase();
    let words = || text.split(|c: char| !c.is_alphanumeric());
    let joined: String = words().collect();
    words().any(|word| listed(PASSWORD_WORDS, word))
        || PASSWORD_PHRASES.split(' ').any(|phrase| joined.contains(phrase))
}

/// Whether a name in lower case, such as an attribute's, says that its value is a credential.
pub fn names_a_credential(name: &str) -> bool {
    CREDENTIAL_PARTS.split(' ').any(|part| name.contains(part))
}

/// Whether a URL's parameter of this name carries a secret, whatever its value looks like.
pub fn names_a_secret_parameter(name: &str) -> bool {
    names_a_password(name)
        || names_a_credential(&name.to_lowercase())
        || identifier_words(name).iter().any(|word| is_secret_word(word))
}

/// Whether `word` is wholly made of listed words, and one of them names a secret.
fn is_secret_word(word: &str) -> bool {
    let secrets = || URL_WORDS.split(' ').chain(PASSWORD_WORDS.split(' '));
    // For each length: whether listed words spell that much, and if so whether a secret is among them.
    let mut spelled = vec![None; word.len() + 1];
    spelled[0] = Some(false);
    for at in 0..word.len() {
        let Some(has_secret) = spelled[at] else { continue };
        let others = QUALIFIERS.split(' ').chain((at + 1 == word.len()).then_some("s"));
        for (part, is_secret) in secrets().map(|it| (it, true)).chain(others.map(|it| (it, has_secret))) {
            if word[at..].starts_with(part) {
                let end = &mut spelled[at + part.len()];
                *end = (*end).max(Some(is_secret));
            }
        }
    }
    spelled[word.len()] == Some(true)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_parameter_is_secret_by_its_words_and_not_by_their_letters() {
        let secret = "pin user_pin PINCode pincode pin2 apiKey accesskey keys X-Amz-Signature sig authcode \
            PHPSESSID jsessionid accesstoken RelayState oauth_verifier mfaCode newpassword _csrf";
        for name in secret.split(' ') {
            assert!(names_a_secret_parameter(name), "{name}");
        }
        let harmless = "shipping design keyword author passengers sidebar statement barcode signup \
            footprint id userid users påske";
        for name in harmless.split(' ') {
            assert!(!names_a_secret_parameter(name), "{name}");
        }
    }
}
