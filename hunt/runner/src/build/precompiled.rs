//! Precompiled headers, for GCC.
//!
//! Nearly every C++ source begins with `<bits/stdc++.h>` or `"testlib.h"`, and to read that takes
//! much of its build. Only a header that comes first of all is precompiled, so the source means
//! what it meant. GCC reads the plain header if it cannot use the precompiled one.

use std::{
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
};

use super::{Build, cache::Key};
use crate::{
    Error,
    code::{Code, regex},
    process::Launch,
};

/// How many builds go without a precompiled header before one is made. Making it costs about as
/// much as it would have saved these builds, so a user who builds only once or twice never pays.
const BUILDS_WITHOUT: u64 = 3;

/// The source's first line of code, if that includes one of the two headers.
pub fn first_include(code: &Code) -> Option<&str> {
    let start = code.bare.len() - code.bare.trim_start().len();
    let include = regex(r#"\A#[ \t]*include[ \t]*([<"](?:bits/stdc\+\+|testlib)\.h[>"])"#);
    Some(include.captures(&code.text[start..])?.get(1)?.as_str())
}

/// A header to include ahead of the source, with its precompiled form beside it.
///
/// `compiler` has the flags of the build that is to use it, and `key` describes them, the compiler
/// and all that `text` includes.
pub fn header(
    build: &Build,
    text: &str,
    compiler: Launch,
    key: impl Fn() -> Option<Key>,
) -> Result<Option<PathBuf>, Error> {
    /// A build that needs a header waits for the one that is making it.
    static MAKING: Mutex<()> = Mutex::new(());

    let (Some(cache), Some(name)) = (build.cache(), key().map(|key| key.finish())) else {
        return Ok(None);
    };
    let header = build.write(&format!("precompiled/{name}.h"), text)?;
    let product = header.with_extension("h.gch");
    if cache.fetch(&name, &product) {
        return Ok(Some(header));
    }
    if cache.count_request(&name) <= BUILDS_WITHOUT {
        return Ok(None);
    }
    let _making = MAKING.lock().unwrap_or_else(PoisonError::into_inner);
    let make = || compile(build, compiler, &header, &product);
    match cache.fetch_or_make(&product, key, make) {
        Ok(()) => Ok(Some(header)),
        // The build itself says what is wrong with the header, or does without the room for this.
        Err(Error::Build(_) | Error::Io(_)) => {
            let _ = std::fs::remove_file(product);
            Ok(None)
        }
        Err(error) => Err(error),
    }
}

fn compile(build: &Build, compiler: Launch, header: &Path, product: &Path) -> Result<(), Error> {
    build.run(&compiler.args(["-x", "c++-header"]).arg(header).arg("-o").arg(product)).map(drop)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::code::Syntax;

    #[test]
    fn only_a_header_that_comes_first_is_precompiled() {
        for (text, header) in [
            ("// 1\n/* 2 */ #include<bits/stdc++.h> \nint x;", Some("<bits/stdc++.h>")),
            ("#include \"testlib.h\"\n#include <bits/stdc++.h>", Some("\"testlib.h\"")),
            ("#define _GLIBCXX_DEBUG\n#include <bits/stdc++.h>", None),
            ("#pragma GCC target(\"avx2\")\n#include <bits/stdc++.h>", None),
            ("// #include <bits/stdc++.h>\nint count;", None),
            ("", None),
        ] {
            assert_eq!(first_include(&Code::new(text.into(), Syntax::C)), header, "{text}");
        }
    }
}
