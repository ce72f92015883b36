// One shop page, in class styles and languages that the usual rules of thumb do not cover.
import { h } from '../markup.mjs';

/** @import { Random } from '../../random.mjs' */
/** @import { Page, Scene } from '../markup.mjs' */
/** @typedef {(part: string, later: boolean) => string} ClassStyle */

const KEYS = 'title home orders help search name phone city coupon total save send print export import'.split(
  ' ',
);
const WORDS = {
  en: 'Checkout|Home|My orders|Help|Search products|Full name|Phone number|City|Coupon code|Total due|Save order|Send order|Print order|Export list|Import list',
  zh: '结算|首页|我的订单|帮助中心|搜索商品|收货人姓名|手机号码|所在城市|优惠券代码|应付总额|保存订单|提交订单|打印订单|导出列表|导入列表',
  ar: 'إتمام الشراء|الرئيسية|طلباتي|المساعدة|ابحث عن منتج|الاسم الكامل|رقم الهاتف|المدينة|رمز القسيمة|المبلغ المستحق|حفظ الطلب|إرسال الطلب|طباعة الطلب|تصدير القائمة|استيراد القائمة',
  fr: 'Règlement|Accueil|Commandes passées|Aide|Chercher un modèle|Prénom et nom|Téléphone|Localité|Code de réduction|Total à régler|Mémoriser la commande|Expédier la commande|Éditer la commande|Télécharger la liste|Téléverser la liste',
};
/** The same words as a later release might spell them. */
const RESPELL = {
  en: (/** @type {string} */ text) => text,
  zh: (/** @type {string} */ text) => text.replace('手机号码', '手机号').replace('帮助中心', '帮助'),
  ar: (/** @type {string} */ text) => text.replace('حفظ', 'حِفْظ').replace('إرسال', 'ارسال'),
  fr: (/** @type {string} */ text) => text.replace('É', 'E').normalize('NFD'),
};
const UTILITIES = {
  link: ['px-3 py-2 text-sm text-gray-700 hover:underline', 'px-4 py-1.5 text-sm/6 text-zinc-600'],
  field: ['w-full rounded border px-2 py-1', 'block w-full rounded-md px-3 ring-1 md:w-1/2'],
  button: ['rounded bg-blue-600 px-4 py-2 text-white', 'rounded-lg bg-[#4f46e5] px-3 py-2 text-white shadow'],
  box: ['flex items-center gap-2', 'grid gap-x-4 sm:grid-cols-2'],
};

/** @type {ClassStyle} */
const plain = (part, later) => (later ? `shop-${part}` : part);
/** @type {ClassStyle} */
const utility = (part, later) => UTILITIES[part][Number(later)];
/** @type {(random: Random) => ClassStyle} */
function hashed(random) {
  const build = () => ({
    link: `css-${random.hash()}`,
    field: `Field_input__${random.hash()}`,
    button: `sc-${random.hash()} _${random.hash()}`,
    box: `jsx-${random.below(1e9)}`,
  });
  const builds = [build(), build()];
  return (part, later) => builds[Number(later)][part];
}

/** @type {(lang: keyof WORDS, classes: ClassStyle, later: boolean) => Page} */
function page(lang, classes, later) {
  const words = (later ? RESPELL[lang](WORDS[lang]) : WORDS[lang]).split('|');
  const say = (/** @type {string} */ key) => words[KEYS.indexOf(key)];
  const box = (...children) => h('div', { class: classes('box', later) }, ...children);
  const link = (/** @type {string} */ is) =>
    h('a', { is, href: '#', class: classes('link', later) }, say(is));
  const button = (/** @type {string} */ is) => h('button', { is, class: classes('button', later) }, say(is));
  const field = (/** @type {string} */ is) => {
    const input = h('input', { is, class: classes('field', later) });
    return later ? box(h('span', {}, say(is)), input) : box(h('label', {}, say(is), input));
  };
  const search = h('input', { is: 'search', placeholder: say('search'), class: classes('field', later) });
  const links = later ? ['home', 'help', 'orders'] : ['home', 'orders', 'help'];
  const fields = later ? ['phone', 'name', 'city'] : ['name', 'phone', 'coupon', 'city'];
  const buttons = later ? ['send', 'save', 'print', 'import'] : ['save', 'send', 'print', 'export', 'import'];
  const total = h('p', { is: 'total' }, `${say('total')} ${later ? '131.20' : '128.50'}`);
  const form = h('form', {}, fields.map(field), total, box(buttons.map(button)));
  return {
    lang,
    dir: lang === 'ar' ? 'rtl' : 'ltr',
    title: say('title'),
    body: [
      h('nav', {}, links.map(link), search),
      h('h1', { is: 'title' }, say('title')),
      later ? box(form) : form,
    ],
  };
}

const TYPED = new Set(['search', 'name', 'phone', 'city', 'coupon']);
const READ = new Set(['title', 'total']);

/** @type {(lang: keyof WORDS, classes: ClassStyle) => Scene} */
function shopScene(lang, classes) {
  const actionOn = (/** @type {string} */ key) =>
    TYPED.has(key) ? 'type' : READ.has(key) ? 'read' : 'click';
  const actions = Object.fromEntries(KEYS.map((key) => [key, actionOn(key)]));
  return { before: page(lang, classes, false), after: page(lang, classes, true), actions };
}

/** @type {Record<string, (random: Random) => Scene>} */
export const shop = {
  'classes-utility': () => shopScene('en', utility),
  'classes-hashed': (random) => shopScene('en', hashed(random)),
  'text-chinese': () => shopScene('zh', plain),
  'text-arabic': () => shopScene('ar', plain),
  'text-accented': () => shopScene('fr', plain),
};
