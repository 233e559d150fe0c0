//! Finding a variant by name, and settling its options.

use std::cell::RefCell;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use boardhouse_core::{
    ActionPlace, Notation, Observe, Options, RecordForm, Rules, Stepping, Symmetry, VariantInfo,
    excerpt,
};

use crate::families::{ByFamily, Entries, RuleSets, entries};
use crate::{Error, OptionSpec, OptionValue, Result};

/// A named rule set, before its options are chosen.
#[derive(Clone, Debug)]
pub struct Variant(ByFamily<Entries>);

/// Every variant.
pub fn variants() -> Vec<Variant> {
    entries().map(Variant).collect()
}

/// The variant with this id or alias. Letter case, and `_` for `-`, do not matter.
pub fn variant(name: &str) -> Result<Variant> {
    let named = |name: &str| entries().map(Variant).find(|known| known.is_named(name));
    if let Some(found) = named(name) {
        return Ok(found);
    }
    let wanted = name.trim().to_ascii_lowercase().replace('_', "-");
    if let Some(found) = named(&wanted) {
        return Ok(found);
    }
    let relatives: Vec<_> = (variants().iter().filter(|known| known.family() == wanted))
        .map(|known| format!("\n  {}: {}", known.id(), known.summary()))
        .collect();
    Err(Error::Variant(if relatives.is_empty() {
        let known: Vec<_> = variants().iter().map(Variant::id).collect();
        format!("unknown variant {}; the variants are {}", excerpt(name), known.join(", "))
    } else {
        format!("{wanted} is a family of games; choose one of:{}", relatives.concat())
    }))
}

/// A variant with these options, and defaults for the rest.
///
/// ```
/// use boardhouse::spec;
///
/// assert_eq!(spec("kalah", &[("pits", "4")])?.num_actions(), 4);
/// assert_eq!(spec("kalah", &[("pits", "6")])?, spec("kalah", &[])?);
/// # Ok::<(), boardhouse::Error>(())
/// ```
pub fn spec(name: &str, options: &[(&str, &str)]) -> Result<Spec> {
    let given: Vec<_> = options.iter().map(|&(name, value)| (name.into(), value.into())).collect();
    Spec::new(name, &given, None)
}

impl Variant {
    /// Its name, such as `draughts-english`.
    pub fn id(&self) -> &'static str {
        self.info().id
    }

    /// Other names for it.
    pub fn aliases(&self) -> &'static [&'static str] {
        self.info().aliases
    }

    /// `chess`, `draughts`, `mancala` or `backgammon`.
    pub fn family(&self) -> &'static str {
        self.info().family
    }

    /// One line on how it differs from its relatives.
    pub fn summary(&self) -> &'static str {
        self.info().summary
    }

    /// What people call it, such as `English draughts`.
    pub fn title(&self) -> &'static str {
        self.info().brief.title
    }

    /// Its rules in a few short paragraphs, for the default options.
    pub fn rules_in_brief(&self) -> &'static [&'static str] {
        self.info().brief.rules
    }

    /// The options that it takes.
    pub fn options(&self) -> &'static [OptionSpec] {
        self.info().options
    }

    /// Its value of `UCI_Variant`, if it is a variant of chess. That of Chess960 is `chess`.
    #[doc(hidden)]
    pub fn uci_name(&self) -> Option<&'static str> {
        (self.family() == "chess").then(|| self.aliases().first().copied().unwrap_or("chess"))
    }

    fn is_named(&self, name: &str) -> bool {
        self.id() == name || self.aliases().contains(&name)
    }

    pub(crate) fn info(&self) -> &'static VariantInfo {
        self.0.info()
    }
}

impl PartialEq for Variant {
    fn eq(&self, other: &Variant) -> bool {
        self.id() == other.id()
    }
}

impl Eq for Variant {}

impl Hash for Variant {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id().hash(state);
    }
}

/// A variant with its options settled: the shape of its actions and observations.
#[derive(Clone, Debug)]
pub struct Spec(Arc<SpecData>);

#[derive(Debug)]
struct SpecData {
    variant: Variant,
    options: Options,
    rules: ByFamily<RuleSets>,
    observation_shape: Vec<usize>,
}

impl Spec {
    /// A starting `position` may settle options too, such as the length of a match.
    pub(crate) fn new(
        name: &str,
        given: &[(String, String)],
        position: Option<&str>,
    ) -> Result<Spec> {
        thread_local! {
            /// Settling a variant's options takes several times as long as starting a game.
            static DEFAULTS: RefCell<Vec<Spec>> = const { RefCell::new(Vec::new()) };
        }
        let variant = variant(name)?;
        let settle = || {
            let (rules, options) = variant.0.configure(given, position)?;
            Ok(Spec::settled(variant.clone(), options, rules))
        };
        if !given.is_empty() || position.is_some() {
            return settle();
        }
        DEFAULTS.with_borrow_mut(|defaults| {
            match defaults.iter().find(|known| *known.variant() == variant) {
                Some(known) => Ok(known.clone()),
                None => settle().inspect(|spec| defaults.push(spec.clone())),
            }
        })
    }

    /// Whether a game depends on its seed, for its dice or its start.
    pub(crate) fn is_random(&self) -> bool {
        let form = self.variant().info().record;
        self.has_dice() || matches!(form, RecordForm::Pgn { has_many_starts: true, .. })
    }

    pub(crate) fn settled(variant: Variant, options: Options, rules: ByFamily<RuleSets>) -> Spec {
        let observation_shape = by_family!(&rules, rules => rules.observation_shape());
        Spec(Arc::new(SpecData { variant, options, rules, observation_shape }))
    }

    pub(crate) fn settled_options(&self) -> &Options {
        &self.0.options
    }

    #[doc(hidden)]
    pub fn rules(&self) -> &ByFamily<RuleSets> {
        &self.0.rules
    }

    pub(crate) fn observation_len(&self) -> usize {
        self.observation_shape().iter().product()
    }

    /// The variant.
    pub fn variant(&self) -> &Variant {
        &self.0.variant
    }

    /// Every option that has a value, defaults included.
    pub fn options(&self) -> Vec<(&'static str, OptionValue)> {
        self.0.options.iter().collect()
    }

    /// The variant's id with the options that change its rules, as in `mancala-kalah:pits=4`.
    #[doc(hidden)]
    pub fn rules_name(&self) -> String {
        let mut name = self.variant().id().to_owned();
        for option in self.variant().options().iter().filter(|it| it.binds_models) {
            let changed = self.0.options.get(option.name).filter(|&it| Some(it) != option.default);
            if let Some(value) = changed {
                name += &format!(
                    "{}{}={value}",
                    if name.contains(':') { ',' } else { ':' },
                    option.name
                );
            }
        }
        name
    }

    /// Reads a name of the form of [`Spec::rules_name`].
    #[doc(hidden)]
    pub fn named(name: &str) -> Result<Spec> {
        let (id, options) = name.split_once(':').unwrap_or((name, ""));
        let pairs = options.split_terminator(',').map(|it| it.split_once('=').unwrap_or((it, "")));
        spec(id, &pairs.collect::<Vec<_>>())
    }

    /// The version of the actions and observations.
    pub fn encoding(&self) -> u32 {
        self.0.options.integer(OptionSpec::ENCODING.name).expect("every variant has an encoding")
    }

    /// The ways to write a move. The first is the default, and the last is the one in records.
    pub fn move_notations(&self) -> &'static [&'static str] {
        fn of<R: Notation>(_: &R) -> &'static [&'static str] {
            R::MOVE_NOTATIONS
        }
        by_family!(self.rules(), rules => of(rules))
    }

    /// The size of the action space.
    pub fn num_actions(&self) -> usize {
        by_family!(self.rules(), rules => rules.num_actions())
    }

    /// The dimensions of one observation, planes first.
    pub fn observation_shape(&self) -> &[usize] {
        &self.0.observation_shape
    }

    /// The largest value of each entry of a flattened observation.
    pub fn observation_high(&self) -> Vec<u8> {
        by_family!(self.rules(), rules => rules.observation_high())
    }

    /// The ways to turn a position into one of equal value. The change of sides is not among them,
    /// since each seat already sees the board from its own.
    pub fn symmetries(&self) -> Vec<Symmetry> {
        by_family!(self.rules(), rules => Symmetry::mirror(rules)).into_iter().collect()
    }

    #[doc(hidden)]
    pub fn action_places(&self) -> Vec<ActionPlace> {
        by_family!(self.rules(), rules => rules.action_places())
    }

    #[doc(hidden)]
    pub fn stakes_entry(&self) -> Option<(usize, u16)> {
        by_family!(self.rules(), rules => rules.stakes_entry())
    }

    /// The largest return that a game can have.
    pub fn max_return(&self) -> u16 {
        by_family!(self.rules(), rules => rules.max_return())
    }

    /// Whether games have dice.
    pub fn has_dice(&self) -> bool {
        by_family!(self.rules(), rules => rules.has_chance())
    }

    #[doc(hidden)]
    pub fn has_slow_positions(&self) -> bool {
        by_family!(self.rules(), rules => rules.has_slow_positions())
    }

    /// Whether a game can end in a draw.
    pub fn has_draws(&self) -> bool {
        by_family!(self.rules(), rules => rules.allows_draws())
    }
}

impl PartialEq for Spec {
    fn eq(&self, other: &Spec) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || self.variant() == other.variant() && self.0.options.iter().eq(other.0.options.iter())
    }
}

impl Eq for Spec {}

impl Hash for Spec {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.variant().hash(state);
        self.0.options.iter().for_each(|(_, value)| value.hash(state));
    }
}
