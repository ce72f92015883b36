//! Which server holds a remote, and so may be sent the token.

use std::process::{Command, Stdio};

use regex::regex;
use reqwest::Url;

/// Hosts that are known to run no GitHub.
const OTHER_FORGES: [&str; 6] =
    ["gitlab.com", "bitbucket.org", "codeberg.org", "dev.azure.com", "visualstudio.com", "sr.ht"];

/// The API of the server at a remote's `address`, unless that names no server that could be GitHub.
///
/// `ssh_host` gives the host behind a name in the user's SSH config.
pub fn api_of(address: &str, ssh_host: impl Fn(&str) -> String) -> Option<String> {
    let over_ssh =
        regex!(r"^(?:(?:git\+)?ssh://(?:[^/]*@)?(\w[\w.-]*)(?::\d+)?/|(?:[^/:]*@)?(\w[\w.-]+):[^\\])");
    let site = match Url::parse(address) {
        Ok(url) if matches!(url.scheme(), "http" | "https") => url,
        _ if address.contains("://") && !address.contains("ssh://") => return None,
        _ => {
            let [name] = over_ssh.captures(address)?.extract().1;
            let host = if name.eq_ignore_ascii_case("github.com") { name.into() } else { ssh_host(name) };
            // An alias that nothing explains is no host: a search domain could make it anyone's.
            Url::parse(&format!("https://{host}")).ok().filter(|_| host.contains('.'))?
        }
    };
    let host = site.host_str()?;
    let is_in = |domain: &str| host == domain || host.ends_with(&format!(".{domain}"));
    match () {
        () if is_in("github.com") => Some("https://api.github.com".into()),
        () if is_in("ghe.com") => Some(format!("https://api.{host}")),
        () if OTHER_FORGES.into_iter().any(is_in) => None,
        () => Some(format!("{}/api/v3", site.origin().ascii_serialization())),
    }
}

/// `ssh -G` prints its settings for `name`, and connects to nothing.
pub fn configured_ssh_host(name: &str) -> String {
    let settings = Command::new("ssh").args(["-G", "--", name]).stdin(Stdio::null()).output();
    let settings = settings.map(|output| output.stdout).unwrap_or_default();
    String::from_utf8_lossy(&settings)
        .lines()
        .find_map(|line| line.strip_prefix("hostname "))
        .unwrap_or(name)
        .into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_api_is_that_of_the_remotes_own_host() {
        let ssh_host = |name: &str| if name == "work" { "github.com".into() } else { name.to_owned() };
        let (public, own) = (Some("https://api.github.com"), Some("https://git.example/api/v3"));
        for (address, expected) in [
            ("https://x:token@GitHub.com/shop/web", public),
            ("git@github.com:shop/web.git", public),
            ("ssh://git@ssh.github.com:443/shop/web.git", public),
            ("work:shop/web.git", public),
            ("https://x:token@git.example/shop/web.git", own),
            ("https://github.com@git.example/shop/web.git", own),
            ("git@git.example:shop/web.git", own),
            ("ssh://git@git.example:2222/shop/web.git", own),
            ("https://git.example:8443/shop/web", Some("https://git.example:8443/api/v3")),
            ("https://github.com.example/shop/web", Some("https://github.com.example/api/v3")),
            ("shop@shop.ghe.com:shop/web.git", Some("https://api.shop.ghe.com")),
            ("git@gitlab.com:shop/web.git", None),
            ("unknown:shop/web.git", None),
            ("/srv/shop/web.git", None),
            ("file:///srv/shop/web.git", None),
            (r"C:\shop\web.git", None),
        ] {
            assert_eq!(api_of(address, ssh_host).as_deref(), expected, "{address}");
        }
    }
}
