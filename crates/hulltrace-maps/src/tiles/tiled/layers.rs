//! A map's layers, out of their groups.

use crate::Error;
use crate::error::quoted;
use crate::tiles::Role;
use crate::tiles::document::Node;
use crate::tiles::labels::Labels;
use crate::tiles::marks::Marks;
use crate::tiles::words::Hint;
use glam::DVec2;

const MAX_LAYERS: usize = 1 << 14;

/// The deepest nesting of groups.
const MAX_DEPTH: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LayerKind {
    Tiles,
    Objects,
    Image,
    Group,
}

pub(super) struct Layer<'a> {
    pub(super) node: Node<'a>,
    pub(super) kind: LayerKind,
    pub(super) name: String,
    /// Whether the user chose it or a group of its, or `None` if no layer is chosen.
    pub(super) is_chosen: Option<bool>,
    /// Its own, or else those of the nearest group that has any.
    pub(super) labels: Labels,
    /// In pixels.
    pub(super) offset: DVec2,
    /// Whether it scrolls at a speed of its own, and so is scenery.
    pub(super) has_parallax: bool,
}

impl<'a> Layer<'a> {
    /// Every layer of a map but the groups themselves, from the bottom up.
    pub(super) fn read_all(map: &Node<'a>, marks: &Marks<'_>) -> Result<Vec<Self>, Error> {
        let mut layers = Vec::new();
        add_layers(map, None, 0, marks, &mut layers)?;
        Ok(layers)
    }

    fn read(node: Node<'a>, group: Option<&Self>, marks: &Marks<'_>) -> Result<Self, Error> {
        let kind = match &*node.kind() {
            "objectgroup" => LayerKind::Objects,
            "imagelayer" => LayerKind::Image,
            "group" => LayerKind::Group,
            _ => LayerKind::Tiles,
        };
        let name: String = node.text("name").chars().take(256).collect();
        let place = place(&name);
        let number = |name, default| Ok::<_, Error>(node.number(name, &place)?.unwrap_or(default));
        let mut layer = Self {
            kind,
            is_chosen: marks.is_chosen(&name),
            labels: Labels::of_layer(&node.text("class"), &name, &super::properties::read(&node)?, marks),
            offset: DVec2::new(number("offsetx", 0.0)?, number("offsety", 0.0)?),
            has_parallax: number("parallaxx", 1.0)? != 1.0 || number("parallaxy", 1.0)? != 1.0,
            name,
            node,
        };
        if let Some(group) = group {
            layer.is_chosen = layer.is_chosen.max(group.is_chosen);
            layer.labels.inherit(&group.labels);
            layer.offset += group.offset;
            layer.has_parallax |= group.has_parallax;
        }
        Ok(layer)
    }

    pub(super) fn place(&self) -> String {
        place(&self.name)
    }

    /// The role of all that is in it, if the user or its labels give one that is not plain solid.
    pub(super) fn special_role(&self) -> Option<Role> {
        let roles = [Role::OneWay, Role::Ladder, Role::Pole, Role::Deadly];
        let hinted = roles.into_iter().find(|&role| self.labels.has(Hint::Is(role)));
        self.labels.role.or(hinted).filter(|&role| role != Role::Solid)
    }

    pub(super) fn is_scenery(&self) -> bool {
        self.has_parallax || self.labels.is_denied || self.labels.has(Hint::EMPTY)
    }
}

fn place(name: &str) -> String {
    format!("layer {}", quoted(name))
}

fn add_layers<'a>(
    parent: &Node<'a>,
    group: Option<&Layer<'a>>,
    depth: usize,
    marks: &Marks<'_>,
    layers: &mut Vec<Layer<'a>>,
) -> Result<(), Error> {
    parent.for_each(&["layer", "objectgroup", "imagelayer", "group"], "layers", |node| {
        let layer = Layer::read(node, group, marks)?;
        let too_large = |cause| Err(Error::too_large(layer.place(), cause));
        match layer.kind {
            LayerKind::Group if depth == MAX_DEPTH => {
                too_large(format!("groups are nested more than {MAX_DEPTH} deep"))
            }
            LayerKind::Group => add_layers(&layer.node, Some(&layer), depth + 1, marks, layers),
            _ if layers.len() == MAX_LAYERS => {
                too_large(format!("there are more layers than the limit of {MAX_LAYERS}"))
            }
            _ => {
                layers.push(layer);
                Ok(())
            }
        }
    })
}
