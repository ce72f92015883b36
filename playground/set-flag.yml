# Sets the shared flag of a playground that GitHub Pages serves from this repository's root.
# In the repository's settings, choose "GitHub Actions" as the source for Pages.
name: Set the playground's state

on:
  workflow_dispatch:
    inputs:
      state:
        description: off is healthy, on is drifted, and gone removes the elements
        type: choice
        options: ['off', 'on', 'gone']
        default: 'off'

permissions:
  contents: write
  pages: write
  id-token: write

concurrency: playground-state

jobs:
  set-flag:
    runs-on: ubuntu-latest
    environment: github-pages
    steps:
      - uses: actions/checkout@v7
      - name: Commit the flag
        env:
          STATE: ${{ inputs.state }}
        run: |
          echo "export default '$STATE';" > flag.js
          git diff --quiet && exit
          git config user.name 'github-actions[bot]'
          git config user.email '41898282+github-actions[bot]@users.noreply.github.com'
          git commit --all --message "Set the playground to $STATE"
          git push
      - uses: actions/upload-pages-artifact@v5
        with:
          path: .
      - uses: actions/deploy-pages@v5
