//! A mesh as a Wavefront OBJ or a binary glTF file.
//!
//! Both have y up, as their importers expect: the level's x, y, z is written as x, z, -y. Blender turns it back.

use super::{Face, Material, Mesh, Source};
use glam::{DVec3, Vec3};
use hulltrace::sector::Body;
use serde_json::{Value, json};
use std::collections::{BTreeMap, HashMap};
use std::fmt::Write;

/// The numbers by which glTF knows these things.
const FLOAT: u32 = 5126;
const UNSIGNED_INT: u32 = 5125;
const VERTEX_BUFFER: u32 = 34962;
const INDEX_BUFFER: u32 = 34963;

/// The faces that become one object of a file.
struct Object<'a> {
    name: String,
    material: Material,
    faces: Vec<&'a Face>,
}

fn y_up(vector: DVec3) -> Vec3 {
    // Adding zero turns -0 into 0.
    DVec3::new(vector.x, vector.z, -vector.y).as_vec3() + 0.0
}

impl Mesh {
    /// The text of a Wavefront OBJ file, in the level's units with y up. It has an object for each brush model or
    /// polyobject, and for each [`Material`] of the rest.
    pub fn to_obj(&self) -> String {
        let mut text = String::from("# Collision geometry from hulltrace, in map units with y up.\n");
        let mut vertex_count = 0;
        for Object { name, faces, .. } in self.objects() {
            let _ = writeln!(text, "o {name}");
            let mut numbers = HashMap::new();
            let mut polygons = String::new();
            for face in faces {
                let number_of = |&corner: &DVec3| {
                    let at = y_up(corner);
                    *numbers.entry(at.to_array().map(f32::to_bits)).or_insert_with(|| {
                        let _ = writeln!(text, "v {} {} {}", at.x, at.y, at.z);
                        vertex_count += 1;
                        vertex_count
                    })
                };
                let mut polygon = Vec::from_iter(face.corners.iter().map(number_of));
                // Corners can round to one vertex, and an importer refuses a face that repeats one.
                polygon.dedup();
                if polygon.len() > 1 && polygon.first() == polygon.last() {
                    polygon.pop();
                }
                if polygon.len() >= 3 {
                    let _ = writeln!(polygons, "f {}", Vec::from_iter(polygon.iter().map(usize::to_string)).join(" "));
                }
            }
            text += &polygons;
        }
        text
    }

    /// The bytes of a binary glTF 2.0 file, with the objects of [`Mesh::to_obj`] and a colour for each material.
    pub fn to_glb(&self) -> Vec<u8> {
        let objects = self.objects();
        let mut materials = Vec::from_iter(objects.iter().map(|object| object.material));
        materials.sort();
        materials.dedup();
        let mut buffer = Buffer::default();
        let mut nodes = Vec::new();
        let mut meshes = Vec::new();
        for Object { name, material, faces } in &objects {
            let mut primitive = buffer.add_faces(faces);
            primitive["material"] = json!(materials.partition_point(|other| other < material));
            nodes.push(json!({"name": name, "mesh": meshes.len()}));
            meshes.push(json!({"name": name, "primitives": [primitive]}));
        }
        let mut document = json!({"asset": {"version": "2.0", "generator": "hulltrace"}});
        // glTF allows no empty list.
        if !objects.is_empty() {
            document["scene"] = json!(0);
            document["scenes"] = json!([{"nodes": Vec::from_iter(0..nodes.len())}]);
            document["nodes"] = nodes.into();
            document["meshes"] = meshes.into();
            document["materials"] = materials.into_iter().map(describe).collect();
            document["accessors"] = buffer.accessors.into();
            document["bufferViews"] = buffer.views.into();
            document["buffers"] = json!([{"byteLength": buffer.bytes.len()}]);
        }
        let mut text = document.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');

        let mut chunks = Vec::new();
        for (tag, bytes) in [(b"JSON", text), (b"BIN\0", buffer.bytes)].into_iter().filter(|chunk| !chunk.1.is_empty())
        {
            chunks.extend((bytes.len() as u32).to_le_bytes());
            chunks.extend(tag);
            chunks.extend(bytes);
        }
        let header = [*b"glTF", 2u32.to_le_bytes(), (12 + chunks.len() as u32).to_le_bytes()];
        [header.as_flattened(), &chunks].concat()
    }

    fn objects(&self) -> Vec<Object<'_>> {
        let mut groups = BTreeMap::<_, Vec<&Face>>::new();
        for face in &self.faces {
            let owner = match face.source {
                Source::Node { model: model @ 1.., .. } => Some(("model", model)),
                Source::Sector(Body::Polyobject(index)) => Some(("polyobject", index)),
                _ => None,
            };
            groups.entry((owner, face.material)).or_default().push(face);
        }
        let object = |((owner, material), faces): ((Option<(&str, u32)>, Material), _)| {
            let owner = owner.map_or("world".into(), |(kind, number)| format!("{kind}_{number}"));
            Object { name: format!("{owner}_{}", material.name()), material, faces }
        };
        groups.into_iter().map(object).collect()
    }
}

fn describe(material: Material) -> Value {
    let colour = match material {
        Material::Solid => [0.55, 0.6, 0.66, 1.0],
        Material::Entity => [0.85, 0.6, 0.2, 1.0],
        Material::Liquid => [0.1, 0.4, 0.9, 0.4],
        Material::Ladder => [0.1, 0.7, 0.25, 0.5],
        _ => [0.9, 0.15, 0.2, 0.4],
    };
    json!({
        "name": material.name(),
        "alphaMode": if colour[3] < 1.0 { "BLEND" } else { "OPAQUE" },
        "pbrMetallicRoughness": {"baseColorFactor": colour, "metallicFactor": 0},
    })
}

/// A glTF file's one buffer, with a view and an accessor for each array in it.
#[derive(Default)]
struct Buffer {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Buffer {
    /// Returns the primitive that draws the faces.
    fn add_faces(&mut self, faces: &[&Face]) -> Value {
        let mut positions = Vec::new();
        let mut normals = Vec::new();
        let mut indices = Vec::new();
        for face in faces {
            let first = positions.len() as u32;
            positions.extend(face.corners.iter().copied().map(y_up));
            normals.resize(positions.len(), y_up(face.normal));
            indices.extend((first + 2..positions.len() as u32).flat_map(|last| [first, last - 1, last]));
        }
        let least = positions.iter().copied().fold(Vec3::INFINITY, Vec3::min);
        let most = positions.iter().copied().fold(Vec3::NEG_INFINITY, Vec3::max);
        let [position, normal] = [positions, normals].map(|vectors| {
            let accessor = json!({"componentType": FLOAT, "type": "VEC3", "count": vectors.len()});
            self.add_array(accessor, VERTEX_BUFFER, vectors.iter().flat_map(Vec3::to_array).map(f32::to_bits))
        });
        self.accessors[position]["min"] = json!(least.to_array());
        self.accessors[position]["max"] = json!(most.to_array());
        let accessor = json!({"componentType": UNSIGNED_INT, "type": "SCALAR", "count": indices.len()});
        let indices = self.add_array(accessor, INDEX_BUFFER, indices.into_iter());
        json!({"attributes": {"POSITION": position, "NORMAL": normal}, "indices": indices})
    }

    /// Returns the number of the accessor.
    fn add_array(&mut self, mut accessor: Value, target: u32, words: impl Iterator<Item = u32>) -> usize {
        let offset = self.bytes.len();
        self.bytes.extend(words.flat_map(u32::to_le_bytes));
        let length = self.bytes.len() - offset;
        accessor["bufferView"] = json!(self.views.len());
        self.views.push(json!({"buffer": 0, "byteOffset": offset, "byteLength": length, "target": target}));
        self.accessors.push(accessor);
        self.accessors.len() - 1
    }
}
