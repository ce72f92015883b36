import { kept } from '../labels.mjs';

/** @type {(version: string, file: string) => import('../freeze.mjs').Release} */
const release = (version, file) => ({ packages: { 'startbootstrap-resume': version }, file });

/** @type {import('../freeze.mjs').Ui} */
export default {
  name: 'resume-page',
  license: 'MIT',
  before: release('5.0.2', 'index.html'),
  after: release('7.0.6', 'dist/index.html'),
  labels: [
    ...['about', 'experience', 'skills', 'awards'].map((id) =>
      kept(`nav-${id}`, 'click', `.nav-link[href="#${id}"]`),
    ),
    kept('portrait', 'click', '.navbar-brand'),
    kept('name', 'read', 'h1'),
    kept('email', 'click', '#about .subheading a'),
    kept('summary', 'read', '.lead'),
    ...['linkedin-in', 'github', 'twitter'].map((icon) => kept(icon, 'click', `a:has(.fa-${icon})`)),
    ...['education', 'awards'].map((id) => kept(`${id}-heading`, 'read', `#${id} h2`)),
    kept('second-job', 'read', 'h3:text-is("Web Developer")'),
    ...['Web Developer', 'Web Design Intern'].map((job) =>
      kept(`employer-${job}`, 'read', `h3:text-is("${job}") + .subheading`),
    ),
    kept('first-dates', 'read', 'span:text("March 2013 - Present")'),
    kept('degree', 'read', '.subheading:text("Bachelor")'),
    kept('grade', 'read', 'p:text("3.56")'),
    kept('workflow', 'read', 'li:has-text("Cross Functional")'),
    kept('award', 'read', 'li:has-text("Mobile Web Specialist")'),
  ],
};
