//! A bundle against its source, on programs that still compile if the wrong thing is dropped or
//! rewritten. Each reads two numbers, `a` and `b`.

use crate::support::{feed, Scratch};
use std::process::Command;

struct Trap {
    name: &'static str,
    /// A module of the library, under the trap's name.
    library: &'static str,
    /// What stands before `main`, beside a glob import of that module.
    items: &'static str,
    /// What `main` prints.
    value: &'static str,
}

const TRAPS: [Trap; 35] = [
    Trap {
        name: "method_given_to_a_macro",
        library: "#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)] pub struct P(pub i32, pub i32);
            impl P { pub fn max(self, o: P) -> P { P(self.0.max(o.0) + 0, if self.1 > o.1 { self.1 } else { o.1 }) }
                pub fn clamp(self, _: P, _: P) -> P { P(7, 7) } pub fn never_called(self) {} }
            #[macro_export] macro_rules! update { ($a:expr, $op:ident, $($b:expr),*) => { $a = $a.$op($($b),*) } }",
        items: "use min_steps::update;",
        value: "{ let mut p = P(a, b); update!(p, clamp, P(0, 0), P(99, 0)); p }",
    },
    Trap {
        name: "inner_condition",
        library: "#[derive(Clone, Debug)] pub struct Q(pub i32);
            impl Q { #![cfg(test)] pub fn clone(&self) -> Q { Q(0) } }",
        items: "",
        value: "Q(a).clone()",
    },
    Trap {
        name: "deref",
        library: "pub struct Padded(pub Vec<i32>);
            impl std::ops::Deref for Padded { type Target = Vec<i32>; fn deref(&self) -> &Vec<i32> { &self.0 } }
            impl Padded { pub fn capacity(&self) -> usize { 99 } pub(crate) fn len(&self) -> usize { 98 } }",
        items: "",
        value: "{ let v = Padded(vec![a, b]); (v.capacity(), v.len()) }",
    },
    Trap {
        name: "nameless_trait",
        library: "mod hidden { pub trait Last: Sized { fn last(self) -> i32 { -1 } } impl Last for [i32; 2] {} }
            pub use hidden::Last as _;",
        items: "",
        value: "[a, b].last()",
    },
    Trap {
        name: "hidden_glob",
        library: "pub mod inner { pub use std::cmp::*; pub fn min(a: i32, b: i32) -> i32 { a * b } }
            #[macro_export] macro_rules! call { ($m:ident, $f:ident, $a:expr) => { $m::$f($a, 3) } }",
        items: "",
        value: "min_steps::call!(inner, min, a)",
    },
    Trap {
        name: "constant_as_pattern",
        library: "#[allow(non_upper_case_globals)] pub const three: i32 = 3;",
        items: "",
        value: "match a % 4 { three => 1, _ => 0 }",
    },
    Trap {
        name: "private_to_the_crate",
        library: "pub(crate) fn drop(_: i32) -> i32 { 1 } pub fn uses() -> i32 { drop(0) }",
        items: "",
        value: "(drop(a), uses())",
    },
    Trap {
        name: "solutions_macro",
        library: "pub fn pair(a: i32) -> Vec<i32> { vec![a, a] }",
        items: "macro_rules! vec { ($($t:tt)*) => { Vec::from([0]) } }",
        value: "(pair(a), vec![b])",
    },
    Trap {
        name: "exported_macro",
        library: "pub fn digits(a: i32) -> String { concat!(1, 2).repeat(a as usize % 3) }
            mod later { #[macro_export] macro_rules! concat { ($($t:tt)*) => { \"mine\" } } }",
        items: "",
        value: "(digits(a), min_steps::concat!(1))",
    },
    Trap {
        name: "callers_crate",
        library: "#[macro_export] macro_rules! limit { () => { (crate::LIMIT, $crate::LIMIT, cfg!(feature = \"on\")) } }",
        items: "const LIMIT: i32 = 2;",
        value: "min_steps::limit!()",
    },
    Trap {
        name: "feature",
        library: "#[cfg_attr(feature = \"on\", doc = \"x\", derive(Debug), derive(Clone))] pub struct On(pub bool);
            pub fn on() -> On { On(cfg!(all(feature = \"on\", by_script))).clone() }",
        items: "",
        value: "on()",
    },
    Trap {
        name: "destructor",
        library: "pub struct Loud<const N: usize>; const LONG: usize = 1; pub struct T;
            const _: () = { impl<const N: usize> Drop for Loud<N> { fn drop(&mut self) { println!(\"bye\") } } };
            pub trait Is { fn is_empty(&self) -> i32 { 5 } } impl<T> Is for [T; LONG] {}",
        items: "",
        value: "{ let _loud = Loud::<1>; [a].is_empty() }",
    },
    Trap {
        name: "impl_in_a_function",
        library: "#[derive(Clone, Debug)] pub struct R(pub i32);
            #[allow(non_local_definitions)] fn elsewhere() { impl R { pub fn to_owned(&self) -> R { R(-1) } } }",
        items: "",
        value: "R(a).to_owned()",
    },
    Trap {
        name: "override_in_a_macro",
        library: "pub trait Size { fn size(&self) -> i32 { 0 } fn twice(&self) -> i32 { 2 * self.size() } fn never_called(&self); }
            macro_rules! sized { ($($t:ty),*) => { $(impl Size for $t { fn size(&self) -> i32 { *self as i32 } fn never_called(&self) {} })* } }
            sized!(i32, u8);",
        items: "",
        value: "a.twice()",
    },
    Trap {
        name: "spelt_out",
        library: "#[macro_export] macro_rules! named { ($($t:tt)*) => { (stringify!($($t)*), $($t)*) } }
            pub fn sum(a: i32) -> (&'static str, i32) { crate::named!(a + 1 - (2*a)) }",
        items: "",
        value: "(sum(a), min_steps::named!(min_steps::LIMIT + b))",
    },
    Trap {
        name: "module_named_as_a_crate",
        library: "pub mod near { pub fn one() -> i32 { 5 } } pub fn both() -> (i32, i32) { (near::one(), ::near::one()) }",
        items: "",
        value: "both()",
    },
    Trap {
        name: "older_pattern",
        library: "",
        items: "#[macro_use] extern crate near;",
        value: "patterns!(1 | 2)",
    },
    Trap {
        name: "lower_case_alias",
        library: "pub struct Mod<const M: i32>(pub i32); #[allow(non_camel_case_types)] pub type mint = Mod<7>;
            impl<const M: i32> Mod<M> { pub fn new(n: i32) -> i32 { n % M } }",
        items: "",
        value: "mint::new(a)",
    },
    Trap {
        name: "allowed_lint",
        library: "#![allow(overflowing_literals, ambiguous_associated_items)] pub const HIGH: i32 = 0xffff_ffff;",
        items: "",
        value: "HIGH ^ a",
    },
    Trap {
        name: "stds_alloc",
        library: "use std::alloc::{self}; pub fn bytes() -> usize { alloc::Layout::new::<u32>().size() }",
        items: "",
        value: "bytes()",
    },
    Trap {
        name: "format_width",
        library: "const W: usize = 5; const D: usize = 2; pub fn wide(x: f64) -> String { format!(\"{x:0W$.D$}\") }",
        items: "",
        value: "wide(a as f64)",
    },
    Trap {
        name: "macro_in_scope_twice",
        library: "#[macro_use] mod hidden { #[macro_export] macro_rules! thrice { ($a:expr) => { 3 * $a } } }
            pub mod user { use crate::*; pub fn nine(a: i32) -> i32 { thrice!(thrice!(a)) } }",
        items: "",
        value: "user::nine(a) + min_steps::thrice!(b)",
    },
    Trap {
        name: "inferred_argument",
        library: "#[derive(Debug, Default)] pub struct Tagged<M>(pub i32, pub M); #[derive(Debug, Default)] pub struct Mark;
            impl Tagged<Mark> { pub fn default() -> Self { Self(1, <_>::default()) } }",
        items: "",
        value: "Tagged::default().0",
    },
    Trap {
        name: "condition_given_to_a_macro",
        library: "macro_rules! when { (#[cfg($on:meta)] $it:item) => { #[cfg($on)] $it } }
            when! { #[cfg(feature = \"on\")] pub fn chosen() -> i32 { 4 } }",
        items: "",
        value: "chosen()",
    },
    Trap {
        name: "impl_for_a_path",
        library: "#[derive(Clone, Debug)] pub struct S(pub i32);
            mod made { pub struct Other(i32); macro_rules! both { ($($t:ty),*) => { $(impl $t { pub fn clone(&self) -> Self { Self(7) } })* } }
            both!(crate::impl_for_a_path::S, Other); }",
        items: "",
        value: "S(a).clone()",
    },
    Trap {
        name: "method_that_write_calls",
        library: "pub struct Out(pub String); impl std::fmt::Write for Out { fn write_str(&mut self, _: &str) -> std::fmt::Result { Ok(()) } }
            impl Out { pub fn write_fmt(&mut self, text: std::fmt::Arguments) { self.0 = text.to_string() } }",
        items: "use std::fmt::Write;",
        value: "{ let mut out = Out(String::new()); _ = write!(out, \"{a}\"); out.0 }",
    },
    Trap {
        name: "trait_that_a_macro_makes",
        library: "mod made { macro_rules! make { () => { pub trait Glue { fn concat(&self) -> i32 { 3 } } impl Glue for Vec<&str> {} } } make!(); }
            pub use made::Glue;",
        items: "",
        value: "vec![\"a\"].concat()",
    },
    Trap {
        name: "feature_given_to_a_macro",
        library: "macro_rules! holds { ($it:meta) => { cfg!($it) } } pub fn is_on() -> bool { holds!(feature = \"on\") }",
        items: "",
        value: "is_on()",
    },
    Trap {
        name: "import_in_a_macro",
        library: "pub mod other { pub fn pick() -> i32 { 1 } }",
        items: "fn pick() -> i32 { 2 } macro_rules! with { ($e:expr) => {{ use min_steps::import_in_a_macro::other::*; $e }} }",
        value: "(with!(0), with!(pick()))",
    },
    Trap {
        name: "macro_of_both",
        library: "mod made { #[macro_export] macro_rules! most { ($a:expr) => { $a }; ($a:expr, $b:expr) => { $a.max(most!($b)) } } }
            pub fn at_least_9(a: i32) -> i32 { use crate::*; most!(a, 9) }",
        items: "macro_rules! most { ($($t:tt)*) => { 0 } }",
        value: "(at_least_9(a), most!(a))",
    },
    Trap {
        name: "module_that_a_macro_makes",
        library: "#[macro_export] macro_rules! module { ($m:ident) => { pub mod $m { pub(crate) const N: i32 = 4; } } }
            crate::module!(inner); pub fn four() -> i32 { inner::N }",
        items: "min_steps::module!(mine); pub use min_steps::module;",
        value: "four() + mine::N",
    },
    Trap {
        name: "override_of_stds_macro",
        library: "",
        items: "#[macro_use] extern crate near; mod inner { pub fn f() -> i32 { dbg!(1) } }",
        value: "inner::f()",
    },
    Trap {
        name: "own_module_named_as_a_crate",
        library: "pub fn two() -> i32 { 2 }",
        items: "mod near { pub fn one() -> i32 { 8 } } mod inner { use super::*; pub fn f() -> i32 { near::one() } }",
        value: "inner::f() + two()",
    },
    Trap {
        name: "inferred_marker",
        library: "pub struct Heap<M>(pub i32, M); pub struct Up; impl Default for Heap<Up> { fn default() -> Self { Heap(6, Up) } }",
        items: "",
        value: "Heap::default().0",
    },
    Trap {
        name: "glob_in_a_function",
        library: "pub mod deep { pub trait Abs { fn to_string(self) -> i32; } impl Abs for i32 { fn to_string(self) -> i32 { -self } } }",
        items: "",
        value: "{ use deep as d; use d::*; a.to_string() }",
    },
];

fn workspace() -> Scratch {
    let scratch = Scratch::bare("traps");
    let more = "[dependencies]\nnear.path = 'near'\n[features]\ndefault = ['on']\non = []\n";
    scratch.append("Cargo.toml", more);
    scratch.write("build.rs", "fn main() { println!(\"cargo:rustc-cfg=by_script\") }");
    scratch.write("near/Cargo.toml", "[package]\nname = 'near'\nedition = '2018'");
    scratch.write(
        "near/src/lib.rs",
        "pub fn one() -> i32 { 1 }
        #[macro_export] macro_rules! dbg { ($a:expr) => { 5 } }
        #[macro_export] macro_rules! patterns { ($a:pat) => { 1 }; ($a:pat | $b:pat) => { 2 } }",
    );
    let mut library = "pub const LIMIT: i32 = 1;".to_owned();
    for Trap { name, library: module, items, value } in TRAPS {
        library += &format!("pub mod {name};");
        scratch.write(&format!("src/{name}.rs"), module);
        let source = format!(
            "{items} use min_steps::{name}::*; fn main() {{
                let text = std::io::read_to_string(std::io::stdin()).unwrap();
                let (a, b) = text.split_once(' ').unwrap();
                let (a, b): (i32, i32) = (a.parse().unwrap(), b.parse().unwrap());
                let value = {value};
                println!(\"{{value:?}}\") }}"
        );
        scratch.program(name, &source).case(&format!("{name}-1"), "0 0", "");
    }
    scratch.write("src/lib.rs", library);
    scratch
}

#[test]
#[ignore = "exhaustive"]
fn a_bundle_prints_what_its_source_does_on_inputs_that_are_not_the_samples() {
    let scratch = workspace();
    let mut rng = fastrand::Rng::with_seed(17);
    for Trap { name, .. } in TRAPS {
        let mut source = scratch.binary(name);
        let bundle = scratch.run(&["bundle", name, "--no-verify", "--edition=2021"]);
        let bundle = bundle.expect(0, &[]).stdout;
        assert!(!bundle.contains("never_called"), "{bundle}");
        scratch.write("bundle.rs", bundle);
        let mut rustc = Command::new("rustc");
        feed(scratch.place(rustc.args(["--edition=2021", "bundle.rs"])), "").expect(0, &[]);
        for _ in 0..6 {
            let input = format!("{} {}", rng.i32(0..50), rng.i32(0..50));
            let wanted = feed(&mut source, &input).expect(0, &[]);
            let got = feed(&mut Command::new(scratch.root.join("bundle")), &input);
            assert_eq!(got, wanted, "{name} on {input}");
        }
    }
}

#[test]
fn code_that_does_another_thing_in_another_edition_does_not_pass_in_it() {
    let scratch = Scratch::bare("editions");
    let code = "pub fn count(full: bool) -> usize {
        let cell = std::sync::Mutex::new(full.then_some(1));
        if let Some(n) = *cell.lock().unwrap() { return n } else if cell.try_lock().is_ok() { return 2 }
        3 }";
    scratch.append("Cargo.toml", "[dependencies]\nnew.path = 'new'");
    scratch.write("new/Cargo.toml", "[package]\nname = 'new'\nedition = '2024'");
    scratch.write("new/src/lib.rs", code);
    scratch
        .program("uses", "fn main() { print!(\"{}\", new::count(true)) }")
        .case("uses-1", "", "1");
    scratch.run(&["bundle", "uses"]).expect(1, &["may do another thing in edition 2021"]);
    scratch.run(&["bundle", "uses", "--edition=2024"]).expect(0, &[]);
    scratch.program("uses", &format!("{code} fn main() {{ print!(\"{{}}\", count(true)) }}"));
    scratch.run(&["bundle", "uses"]).expect(0, &["do not paste it into AtCoder", "another thing"]);
}
