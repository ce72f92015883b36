// Installed in each page that a test looks into.
export {};
