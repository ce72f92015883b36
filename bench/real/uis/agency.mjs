/** @type {(name: string, network: string) => string} */
const profile = (name, network) => `.team-member:has-text("${name}") a:has(.fa-${network})`;

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'agency-landing',
  license: 'MIT',
  before: { packages: { 'startbootstrap-agency': '5.0.2' }, file: 'index.html' },
  after: { packages: { 'startbootstrap-agency': '7.0.12' }, file: 'dist/index.html' },
  labels: [
    ['brand', 'click', '.navbar-brand', '.navbar-brand'],
    ['nav-team', 'click', 'nav [href="#team"]', 'nav [href="#team"]'],
    ['lead-in', 'read', '.intro-lead-in', '.masthead-subheading'],
    ['tell-me-more', 'click', 'header .btn', 'header .btn'],
    ['service', 'read', 'h4:text("Web Security")', 'h4:text("Web Security")'],
    ['project-link', 'click', '[href="#portfolioModal3"]', '[href="#portfolioModal3"]'],
    ['project-title', 'read', 'h4:text-is("Lines")', 'div:text-is("Lines")'],
    ['team-subheading', 'read', '#team h3', '#team h3'],
    // Kay Garland left the team, and the other two changed places.
    ['kay', 'read', 'h4:text("Kay Garland")', null],
    ['kay-twitter', 'click', profile('Kay', 'twitter'), null],
    ['kay-linkedin', 'click', profile('Kay', 'linkedin-in'), null],
    ['larry-twitter', 'click', profile('Larry', 'twitter'), profile('Larry', 'twitter')],
    ['larry-facebook', 'click', profile('Larry', 'facebook-f'), profile('Larry', 'facebook-f')],
    ['diana-linkedin', 'click', profile('Diana', 'linkedin-in'), profile('Diana', 'linkedin-in')],
    // Four other companies took the places of the four clients.
    ['client-envato', 'click', 'a:has([src*=envato])', null],
    ['client-themeforest', 'click', 'a:has([src*=themeforest])', null],
    ['phone', 'type', '#phone', '#phone'],
    ['message', 'type', '#message', '#message'],
    ['send', 'click', '#sendMessageButton', '#submitButton'],
    ['copyright', 'read', '.copyright', 'footer div:text("Copyright")'],
    ['footer-facebook', 'click', 'footer a:has(.fa-facebook-f)', 'footer a:has(.fa-facebook-f)'],
    ['terms', 'click', 'a:text("Terms of Use")', 'a:text("Terms of Use")'],
  ],
};
