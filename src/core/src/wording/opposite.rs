//! Captions that say the opposite, or threaten more. These lists only ever add doubt.

use super::lexicon::{is_destructive, listed};
use super::symbols::{is_flipped, is_negated};
use super::{plain_letters, words};

const NEGATIONS: &str = "not no don't dont never without cannot can't couldn't isn't wasn't won't didn't non \
    nicht kein keine keinen ohne nein pas sans jamais sin nunca não sem senza niet geen nie bez inte ikke ej ei \
    değil не нет без ні لا غير 不 未 非 无 無 勿 别 ない ません 안";

const REFUSALS: &str = "cancel decline reject deny refuse abort undo skip later \
    abbrechen ablehnen annuler refuser cancelar rechazar recusar annulla rifiuta annuleren weigeren anuluj \
    odrzuć avbryt peruuta iptal отмена отменить отклонить скасувати إلغاء 取消 拒绝 キャンセル 취소";

/// A caption with one of these may become a refusal and still do the same.
const DISMISSALS: &str = "close dismiss back leave exit quit schließen zurück fermer cerrar fechar chiudi sluiten \
    закрыть 关闭 閉じる";

const CONSENTS: &str = "ok yes confirm accept agree approve allow submit save send apply pay buy continue \
    ja bestätigen speichern oui confirmer valider sí sim aceptar confirmar conferma да подтвердить 确定 确认 保存";

const WIDENINGS: &str = "all every everything everyone permanently forever alle alles tout tous todo todos tutti \
    tutto wszystkie все всё 全部 所有 すべて 모두";

/// Verbs that make a caption such as `Alerts` the command to end that thing.
const ENDINGS: &str = "stop end off disable pause suspend mute block hide archive void revert refund unpublish \
    abandon leave close";

/// What may lose data, beside what is known to. Most are stems, which any ending may follow.
const THREATS: &str = "clear reset erase empty forget disconnect unlink ban kill flush \
    lösch* leeren zurücksetz* verwerf* entfern* kündig* supprim* effac* vider réinitialis* elimin* borra* vaciar \
    limpiar restablecer apag* exclu* limpar cancella svuota rimuov* verwijder* wissen usuń wyczyść skasuj smazat \
    odstran* vymaz* radera rensa slet slett* fjern* tøm poista* tyhjennä sil temizle* törl* șterge διαγραφ* \
    удал* очист* стереть сброс* видал* изтри* hapus xóa מחק حذف مسح हटा* ลบ 清空 清除 重置 销毁 消去 クリア 초기화 지우기";

/// Each pair is two sides; the words of one side are joined by slashes.
const OPPOSITES: &str = "in out, on off, up down, left right, top bottom, yes no, more less/fewer, \
    next/forward/continue previous/prev/back/backward, show/reveal hide, open close, open/opened closed, \
    expand collapse, min/minimum max/maximum, minimize maximize, start/begin/resume/play/run stop/end/pause, \
    accept/approve/allow/grant/agree decline/reject/deny/block, first last, asc/ascending desc/descending, \
    newest/latest oldest, newer older, low/lowest high/highest, lower raise/higher, buy sell, join leave, \
    deposit withdraw, credit debit, send receive, public private, light dark, undo redo, before after, \
    plus/add minus/subtract, archive restore, arrival departure, from to, true false, paid overdue, \
    success/successful/succeeded/passed/saved/sent/confirmed/complete/completed failed/failure/error/refused, \
    accepted/approved/confirmed declined/rejected/denied/cancelled, online offline, \
    weiter/vor zurück, öffnen schließen, ein/an aus, mehr weniger, kaufen verkaufen, annehmen/akzeptieren ablehnen, \
    suivant précédent/retour, ouvrir fermer, afficher masquer, acheter vendre, accepter refuser, monter descendre, \
    siguiente anterior/atrás, abrir cerrar/fechar, mostrar ocultar, comprar vender, subir bajar/descargar, \
    aceptar rechazar, entrar salir/sair, avanti indietro, apri chiudi, mostra nascondi, volgende vorige, \
    далее/вперёд назад, открыть закрыть, показать скрыть, войти выйти, купить продать, вверх вниз, \
    上 下, 左 右, 前 后/後/次, 开/開 关/閉, 启 禁/停, 有 无/無, 入 出, 增 减, 大 小, 升 降, 买 卖, 显示 隐藏, 登录 退出, 成功 失败/失敗";

/// Two words with one stem and two of these beginnings are opposites: `import` and `export`.
const PREFIXES: &str = "in im ex en de dis des un non ir il up down on off over under \
    an ab auf zu ein aus ent ver uit aan w wy в вы от за раз под при у";
const NEGATING_PREFIXES: &str = "un de dis des in im ir non ent on не раз";

/// A caption that can be asked for words in any script.
struct Caption {
    words: Vec<String>,
    /// Its words with a space around each.
    spaced: String,
}

impl Caption {
    fn new(text: &str) -> Self {
        let words = words(text);
        Self { spaced: format!(" {} ", words.join(" ")), words }
    }

    fn has(&self, entry: &str) -> bool {
        let end = if entry.ends_with('*') { "" } else { " " };
        if entry.bytes().all(|byte| byte.is_ascii_lowercase()) {
            return self.words.iter().any(|word| word == entry);
        }
        let entry = words(entry).join(" ");
        !entry.is_empty() && self.spaced.contains(&format!(" {entry}{end}"))
    }

    fn has_any(&self, list: &str) -> bool {
        list.split([' ', '/']).any(|entry| self.has(entry))
    }

    fn only<'c>(&'c self, other: &'c Self) -> impl Iterator<Item = &'c str> + Clone {
        self.words.iter().filter(|word| !other.words.contains(word)).map(String::as_str)
    }
}

fn differ_in_prefix(a: &str, b: &str) -> bool {
    let is_stem = |stem: &&str| stem.chars().count() >= 3;
    let negates = |a: &str, b: &str| a.strip_suffix(b).is_some_and(|it| listed(NEGATING_PREFIXES, it));
    let mut stems = PREFIXES.split(' ').filter_map(|prefix| a.strip_prefix(prefix)).filter(is_stem);
    let has_other_ending = |(one, other): (&str, &str)| {
        let negates =
            |a: &str, b: &str| a.strip_suffix(one).is_some_and(|it| b.strip_suffix(other) == Some(it));
        negates(a, b) || negates(b, a)
    };
    (is_stem(&b) && negates(a, b))
        || (is_stem(&a) && negates(b, a))
        || stems.any(|stem| b.strip_suffix(stem).is_some_and(|it| listed(PREFIXES, it)))
        || [("in", "out"), ("on", "off"), ("up", "down")].into_iter().any(has_other_ending)
}

/// `Oslo to Lima` and `Lima to Oslo`: the same words in another order, or two that swapped around a third.
pub(super) fn is_turned_round(old: &[String], new: &[String]) -> bool {
    let places: Vec<_> = old.iter().filter_map(|word| new.iter().position(|it| it == word)).collect();
    let sorted = |words: &[String]| words.iter().cloned().collect::<std::collections::BTreeSet<_>>();
    let is_permuted = old.len() == new.len() && old != new && sorted(old) == sorted(new);
    is_permuted || places.windows(3).any(|it| it[0] > it[1] && it[1] > it[2])
}

pub(super) fn is_negation(word: &str) -> bool {
    listed(NEGATIONS, word)
}

/// Whether a word gave way to its opposite.
pub(super) fn has_opposite_word(before: &str, after: &str) -> bool {
    let (old, new) = (Caption::new(before), Caption::new(after));
    let changes_sides =
        |from: &str, to: &str| old.has_any(from) && !new.has_any(from) && new.has_any(to) && !old.has_any(to);
    let mut pairs = OPPOSITES.split(',').filter_map(|pair| pair.trim().split_once(' '));
    pairs.any(|(one, other)| changes_sides(one, other) || changes_sides(other, one))
        || old.only(&new).any(|a| new.only(&old).any(|b| differ_in_prefix(a, b)))
}

/// Whether one caption says the opposite of the other.
pub fn is_opposite(before: &str, after: &str) -> bool {
    let (old, new) = (Caption::new(before), Caption::new(after));
    let shares_words = old.only(&new).count() < old.words.len();
    let declines = |it: &Caption| it.has_any(NEGATIONS) || it.has_any(REFUSALS);
    let has_turned = match (declines(&old), declines(&new)) {
        (false, true) => !old.has_any(DISMISSALS) && !old.words.is_empty(),
        (true, false) => shares_words || new.has_any(CONSENTS),
        _ => false,
    };
    has_turned
        || is_flipped(before, after)
        || is_negated(before, after)
        || is_turned_round(&old.words, &new.words)
        || has_opposite_word(before, after)
}

/// Whether `after` may destroy something, or reach further, where `before` did not.
pub fn became_destructive(before: &str, after: &str) -> bool {
    let (old, new) = (Caption::new(before), Caption::new(after));
    // Scripts with joined letters have no word edges that `words` could find.
    let is_inside = |text: &str| {
        let plain: String = plain_letters(text).collect();
        ["삭제", "حذف"].iter().any(|word| plain.contains(&plain_letters(word).collect::<String>()))
    };
    let threatens =
        |text: &str, caption: &Caption| is_destructive(text) || caption.has_any(THREATS) || is_inside(text);
    let is_widened = new.has_any(WIDENINGS) && !old.has_any(WIDENINGS) && new.has(&old.words.join(" "));
    let is_ended = new.has_any(ENDINGS) && !old.has_any(ENDINGS) && old.only(&new).next().is_none();
    (threatens(after, &new) && !threatens(before, &old))
        || (is_ended && new.words.len() == old.words.len() + 1)
        || (is_widened && new.words.first() == old.words.first())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pairs(table: &str) -> impl Iterator<Item = (&str, &str)> {
        table.split('¦').map(|pair| pair.split_once(" = ").unwrap())
    }

    #[test]
    fn opposites_are_known_by_word_prefix_symbol_and_order() {
        let table = "Zoom in = Zoom out¦Sign in = Sign out¦Login = Logout¦Follow = Unfollow¦Import = Export¦\
            Increase = Decrease¦Enable sync = Disable sync¦Save = Don't save¦Accept = No thanks¦Cancel = Confirm¦\
            Anmelden = Abmelden¦Einblenden = Ausblenden¦Activer = Désactiver¦Включить = Выключить¦上移 = 下移¦\
            保存 = 不保存¦Sort ▲ = Sort ▼¦Seats + = Seats -¦👍 = 👎¦Page › = Page ‹¦Riga → Kyiv = Kyiv → Riga¦\
            Price low to high = By price, high to low¦北京到上海 = 上海到北京¦Booked = Not booked¦\
            Adjust by 5 = Adjust by -5¦Pay $40 = Pay -$40¦Pay $40 = Pay $–40¦Pay €40 = Pay ₹40";
        for (before, after) in pairs(table) {
            assert!(is_opposite(before, after) && is_opposite(after, before), "{before} to {after}");
        }
    }

    #[test]
    fn other_words_are_no_opposite() {
        let table = "Proceed = Pick a seat¦Sign in = Log in¦Close = Not now¦Cancel = Keep editing¦Skip = Maybe later¦\
            Next → = Next ›¦Add to cart = Put in basket¦Speichern = Übernehmen¦Options = Preferences¦提交 = 发送¦\
            Open in editor = Edit¦Notes = Memos¦Pages 1-5 = Pages 1–5¦Tax: 40 = Tax - 40";
        for (before, after) in pairs(table) {
            assert!(!is_opposite(before, after), "{before} to {after}");
        }
    }

    #[test]
    fn a_threat_is_known_in_many_languages() {
        let table = "Cache = Clear cache¦Verlauf = Verlauf löschen¦Historia = Tyhjennä historia¦Корзина = Очистить корзину¦\
            履歴 = 履歴を消去¦기록 = 기록삭제¦Geçmiş = Geçmişi sil¦Archive = Archive all¦Panier = Vider le panier";
        for (before, after) in pairs(table) {
            assert!(became_destructive(before, after), "{before} to {after}");
        }
        for (before, after) in pairs("Clear = Reset¦Orders = All orders¦Bank = Banner¦Save = Save changes")
        {
            assert!(!became_destructive(before, after), "{before} to {after}");
        }
    }
}
