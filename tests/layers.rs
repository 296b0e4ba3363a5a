//! Imports run one way. This reads the source, and leaves its tests out.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

/// A module imports only from the layers before its own.
const CRATE: &str = "host ids math, formula model, engine scene, world, \
    fit format rounding source sweep timeline, picture sound, editor export, runner, app cli, program web";
/// The first layer's modules own no state of a world, and may also use each other.
const ENGINE: &str = "bounce handle motion parallel scratch shared sparse stopwatch tolerance, objects, \
    books, collide, forces, measure, paths, solve, machine, drive, pile, sleep, flight, retake, edit, free_body, \
    invariants";
/// What a port to a browser would have to do in another way.
const NATIVE: [&str; 5] =
    ["std::fs", "std::thread", "std::time::Instant", "std::time::SystemTime", "arboard"];
/// The host, and what such a port would leave out.
const MAY_BE_NATIVE: [&str; 5] =
    ["host", "cli", "app::platform", "export::mp4", "engine::parallel"];

type Name = Vec<String>;

/// Each module, with the full names of all that it mentions.
struct Source(BTreeMap<Name, Vec<Name>>);

impl Source {
    fn read() -> Self {
        let mut source = Self(BTreeMap::new());
        source.add(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"), &[]);
        source
    }

    fn add(&mut self, folder: &Path, parent: &[String]) {
        for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let stem = path.file_stem().unwrap().to_str().unwrap();
            let module = [parent, &[stem.to_owned()]].concat();
            match stem {
                "tests" | "lib" | "main" => {}
                _ if path.is_dir() => self.add(&path, &module),
                _ => {
                    let names = names_in(&fs::read_to_string(&path).unwrap());
                    let full = |name: Name| match name[0].as_str() {
                        "crate" => name[1..].to_vec(),
                        "super" => [parent, &name[1..]].concat(),
                        child if folder.join(stem).join(child).with_extension("rs").exists() => {
                            [module.clone(), name].concat()
                        }
                        _ => name,
                    };
                    self.0.insert(module.clone(), names.into_iter().map(full).collect());
                }
            }
        }
    }

    /// The module that defines an item, which another may only pass on.
    fn home_of<'a>(&'a self, name: &'a [String]) -> Option<&'a [String]> {
        let depth = (1..=name.len()).rfind(|&depth| self.0.contains_key(&name[..depth]))?;
        let (module, item) = (&name[..depth], name.get(depth));
        let is_childs = |it: &&Name| it.len() > depth + 1 && it.starts_with(module);
        let passed_on = self.0[module].iter().filter(is_childs).find(|it| it.last() == item);
        passed_on.filter(|it| *it != name).map_or(Some(module), |it| self.home_of(it))
    }

    /// Each import, as the two modules side by side that it leads from and to.
    fn imports(&self) -> BTreeSet<(String, String)> {
        let import = |from: &[String], name| {
            let to = self.home_of(name)?;
            let fork = from.iter().zip(to).position(|(a, b)| a != b)?;
            Some((from[..=fork].join("::"), to[..=fork].join("::")))
        };
        let all = self.0.iter().flat_map(|(from, names)| names.iter().map(move |it| (from, it)));
        all.filter_map(|(from, name)| import(from, name)).collect()
    }
}

/// Every path in a text, with `a::{b, c}` spelt out.
fn names_in(text: &str) -> Vec<Name> {
    let code = text.split("#[cfg(test)]\nmod tests {").next().unwrap().lines();
    let code = code.map(|line| line.split("//").next().unwrap()).collect::<Vec<_>>().join(" ");
    let (mut names, mut name, mut groups) = (Vec::new(), Name::new(), Vec::<Name>::new());
    let is_in_path = |letter: char| letter.is_alphanumeric() || "_:".contains(letter);
    for piece in code.split_inclusive(|letter| !is_in_path(letter)) {
        let path = piece.trim_end_matches(|letter| !is_in_path(letter));
        name.extend(path.split("::").filter(|word| !word.is_empty()).map(str::to_owned));
        if piece.ends_with("::{") {
            groups.push(name.clone());
            continue;
        }
        if name.len() > 1 && !path.is_empty() {
            names.push(name);
        }
        groups.pop_if(|_| piece.ends_with('}'));
        name = groups.last().cloned().unwrap_or_default();
    }
    names
}

/// The imports among the modules that start with `prefix` that do not lead to an earlier layer.
fn imports_against(layers: &str, prefix: &str) -> Vec<(String, String)> {
    let layer_of = |module: &str| {
        let module = module.strip_prefix(prefix).filter(|rest| !rest.contains("::"))?;
        let layer = layers.split(", ").position(|it| it.split(' ').any(|name| name == module));
        Some(layer.unwrap_or_else(|| panic!("{prefix}{module} has no layer")))
    };
    let imports = Source::read().imports().into_iter();
    let layered: Vec<_> =
        imports.filter_map(|it| Some((layer_of(&it.0)?, layer_of(&it.1)?, it))).collect();
    assert!(layered.len() > layers.split(", ").count(), "the imports were not found");
    layered.into_iter().filter(|&(from, to, _)| to >= from.max(1)).map(|it| it.2).collect()
}

#[test]
fn the_modules_keep_to_their_layers() {
    assert_eq!(imports_against(CRATE, ""), []);
}

#[test]
fn so_do_those_of_the_engine() {
    assert_eq!(imports_against(ENGINE, "engine::"), []);
}

#[test]
fn no_modules_import_each_other_even_by_way_of_others() {
    let mut imports = Source::read().imports();
    loop {
        let (starts, ends): (BTreeSet<_>, BTreeSet<_>) = imports.iter().cloned().unzip();
        let before = imports.len();
        imports.retain(|(from, to)| ends.contains(from) && starts.contains(to));
        if imports.len() == before {
            break assert!(imports.is_empty(), "these form a ring: {imports:#?}");
        }
    }
}

#[test]
fn only_the_host_reaches_for_the_clock_threads_files_and_the_clipboard() {
    let is_among =
        |list: &[&str], name: &Name| list.iter().any(|it| name.join("::").starts_with(it));
    let Source(modules) = Source::read();
    let native = modules.iter().filter(|it| it.1.iter().any(|name| is_among(&NATIVE, name)));
    let (allowed, others): (Vec<_>, Vec<_>) =
        native.map(|it| it.0).partition(|module| is_among(&MAY_BE_NATIVE, module));
    assert!(!allowed.is_empty() && others.is_empty(), "{others:?}");
}
