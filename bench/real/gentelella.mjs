// The two releases of Gentelella, of which two screens are labelled.

// Release 2 ships its styles only as Sass, so the page gets the two libraries that they build on.
const STYLES = ['/bootstrap/dist/css/bootstrap.css', '/@fortawesome/fontawesome-free/css/all.css'];

/** @param {string} file */
export const releasesOf = (file) => ({
  license: 'MIT',
  before: { packages: { gentelella: '1.4.0' }, file },
  after: {
    packages: { gentelella: '2.1.0', bootstrap: '5.3.3', '@fortawesome/fontawesome-free': '6.5.2' },
    file,
    async prepare(page) {
      for (const url of STYLES) await page.addStyleTag({ url });
    },
  },
});
