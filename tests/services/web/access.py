"""Faults of accessibility, as axe finds them."""

from pathlib import Path

AXE = Path(__file__).parents[3] / "node_modules" / "axe-core" / "axe.min.js"
REPEATS = ":is(tbody tr, .heat tr > *, .round > ol > li, .table-matches, .legend li):nth-child(n+5)"
# A rule's own impact is that of all that it finds, so the milder rules need not be run.
SERIOUS = """async () => {
  const mild = ({ impact }) => ["minor", "moderate"].includes(impact);
  const rules = Object.fromEntries(axe._audit.rules.filter(mild).map(({ id }) => [id, { enabled: false }]));
  const { violations } = await axe.run({ rules, resultTypes: ["violations"], selectors: false });
  return violations.filter((each) => !mild(each))
    .map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 150)} ${nodes[0].failureSummary.slice(0, 200)}`);
}"""


def serious_faults(page, thin=False):
    """`thin` first removes rows that repeat, because axe takes seconds over a thousand cells."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text("utf-8") + ";0")
    if thin:
        page.evaluate("(all) => document.querySelectorAll(all).forEach((part) => part.remove())", REPEATS)
    return page.evaluate(SERIOUS)
