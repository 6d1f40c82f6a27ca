//! Navigation: graphs, routes and followers, in made-up levels and in real ones.

mod baked;
mod corpus;
mod growth;
mod machinery;
mod routes;
mod terrain;

use hulltrace::Scalar;
use hulltrace::nav::{Graph, Navigator, Need, RouteError, Visit, Waypoint};
use hulltrace::sector::{Movement, Settings};
use hulltrace_inspect::walks::{Bot, pairs, waypoints_for};
use hulltrace_maps::SectorMap;
use hulltrace_maps::nav::{Builder, OwnedGraph};
use hulltrace_tests::sector::draft::{self, Draft, rectangle};

/// A level with its graph.
struct Course<S: Scalar> {
    map: SectorMap<S>,
    graph: OwnedGraph<S>,
}

fn point<S: Scalar>(point: [i16; 3]) -> [S; 3] {
    point.map(S::from_int)
}

fn without_jumps<S: Scalar>() -> Builder<S> {
    let mut settings = Settings::default();
    settings.jump_speed = S::from_int(0);
    Builder::default().with_movement(Movement::new(settings).unwrap())
}

/// A corridor 128 wide from x = 0 eastwards, of sectors that each have a length, a floor and a ceiling. A sector's id
/// is its number plus one.
fn corridor(sectors: &[[i32; 3]]) -> Draft {
    let (mut draft, mut x) = (Draft::default(), 0);
    for &[length, floor, ceiling] in sectors {
        let sector = draft.sector(&rectangle([x, 0], [x + length, 128]), floor, ceiling);
        draft.sectors[sector].set("id", sector + 1);
        x += length;
    }
    draft
}

impl<S: Scalar> Course<S> {
    fn new(map: SectorMap<S>, builder: &Builder<S>) -> Self {
        Self { graph: builder.build(map.level()).unwrap(), map }
    }

    fn of(draft: &Draft) -> Self {
        Self::new(draft.load(), &Builder::default())
    }

    fn yard() -> Self {
        Self::new(draft::load(hulltrace_maps::builtin::YARD), &Builder::default())
    }

    fn graph(&self) -> &Graph<'_, S> {
        self.graph.view()
    }

    fn navigator(&self) -> Navigator<'_, S> {
        Navigator::new(self.graph(), self.map.level(), self.map.state())
    }

    fn visits(&self) -> Vec<Visit> {
        vec![Visit::EMPTY; self.graph().node_count()]
    }

    /// The smoothed route.
    fn route(&self, from: [i16; 3], to: [i16; 3]) -> Result<Vec<Waypoint<S>>, RouteError> {
        let mut waypoints = waypoints_for(self.graph());
        let mut route = self.navigator().route(point(from), point(to), &mut self.visits(), &mut waypoints)?;
        self.navigator().smooth(&mut route);
        Ok(route.waypoints().into())
    }

    /// Checks that a bot walks the route as it was first planned, and returns what that needs on purpose.
    #[track_caller]
    fn walk(&self, from: [i16; 3], to: [i16; 3]) -> Vec<String> {
        let mut bot = Bot::new(&self.map, self.graph(), point(from)).unwrap();
        bot.walk(point(to), |_, _| ()).unwrap();
        assert_eq!(bot.replans(), 0);
        let name = |waypoint: &Waypoint<S>| match waypoint.need() {
            Some(Need::Door { sector, line: Some(_), .. }) => Some(format!("door {sector}")),
            Some(Need::Lift { sector, line: Some(_), .. }) => Some(format!("lift {sector}")),
            Some(Need::Teleporter { .. }) => Some("teleporter".into()),
            _ => waypoint.jumps().then(|| "jump".into()),
        };
        self.route(from, to).unwrap().iter().filter_map(name).collect()
    }

    /// On how many of `count` random routes a bot does not arrive.
    fn failures(&self, count: usize, seed: u64) -> usize {
        let routes: Vec<_> = pairs(&self.map, self.graph(), seed).take(count).collect();
        assert_eq!(routes.len(), count);
        let fails = |&&[start, goal]: &&[[S; 3]; 2]| {
            Bot::new(&self.map, self.graph(), start).unwrap().walk(goal, |_, _| ()).is_err()
        };
        routes.iter().filter(fails).count()
    }
}
