//! Remembers the replays that passed, so that a test runs again only if something in it has changed.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use self_heal_core::replay::{Sighting, Swap};
use self_heal_core::store::CaseId;

use crate::repair::replay::{Runs, TestKey, TestResult, TestRun, key};

type Swaps = HashMap<CaseId, Swap>;

/// Each test's latest run, if it passed without healing, and the swaps that it had.
#[derive(Default)]
pub struct Passes(HashMap<TestKey, (TestRun, Rc<Swaps>)>);

impl Passes {
    pub fn note(&mut self, runs: &Runs, swaps: &[Swap]) {
        let swaps: Rc<Swaps> = Rc::new(swaps.iter().map(|swap| (swap.id.clone(), swap.clone())).collect());
        for (key, run) in runs {
            match run.result == TestResult::Passed && !run.aided {
                true => self.0.insert(key.clone(), (run.clone(), Rc::clone(&swaps))),
                false => self.0.remove(key),
            };
        }
    }

    /// The runs that would go the same way with these swaps.
    pub fn standing(&self, swaps: &[Swap]) -> Runs {
        let by_id: HashMap<&CaseId, &Swap> = swaps.iter().map(|swap| (&swap.id, swap)).collect();
        let (mut by_test, mut with_a_hook) = (HashMap::<_, Vec<&CaseId>>::new(), HashSet::new());
        for (swap, case) in swaps.iter().flat_map(|swap| swap.cases.iter().map(move |case| (swap, case))) {
            by_test.entry(key(&case.test)).or_default().push(&swap.id);
            // What a hook did is noted under whichever test came first.
            with_a_hook.extend(case.shared.then_some(&case.test.file));
        }
        let stands = |(key, (run, then)): (&TestKey, &(TestRun, Rc<Swaps>))| {
            let own = by_test.get(key).into_iter().flatten().copied();
            let mut copy = run.clone();
            for id in own.chain(run.seen.iter().map(|seen| &seen.swap)).collect::<HashSet<_>>() {
                renumber(&mut copy, then.get(id)?, by_id.get(id)?)?;
            }
            (!with_a_hook.contains(&run.test.file)).then(|| (key.clone(), copy))
        };
        self.0.iter().filter_map(stands).collect()
    }
}

/// Makes the run speak of the swap's candidates as they are `now`. `None` unless it used the one that is first now.
fn renumber(run: &mut TestRun, then: &Swap, now: &Swap) -> Option<()> {
    let cases =
        |swap: &Swap| Vec::from_iter(swap.cases.iter().filter(|it| key(&it.test) == key(&run.test)).cloned());
    (cases(then) == cases(now) && then.trust == now.trust && then.places == now.places).then_some(())?;
    let earlier = now.candidates.iter().map(|it| then.candidates.iter().position(|other| other == it));
    let earlier: Vec<usize> = earlier.collect::<Option<_>>()?;
    for seen in run.seen.iter_mut().filter(|seen| seen.swap == now.id) {
        match &mut seen.sighting {
            Sighting::Judged { flaws, .. } => {
                *flaws = earlier.iter().map(|&index| flaws.get(index).cloned()).collect::<Option<_>>()?
            }
            Sighting::Swapped { candidate, .. } | Sighting::Works { differing: Some(candidate), .. } => {
                *candidate = (earlier.first() == Some(candidate)).then_some(0)?
            }
            Sighting::Works { .. } if then.candidates.first() != now.candidates.first() => return None,
            _ => {}
        }
    }
    Some(())
}
