(* Translates the checker to OCaml. Numbers stay as Coq defines them, so none can overflow. *)

From Coq Require Import NArith ZArith Extraction ExtrOcamlBasic ExtrOcamlString.
From Stackloop Require Import Checker Code.

Extraction Blacklist List String.
Extraction "extracted.ml" check read_code read_natural N.leb N.to_nat Z.of_N Z.opp.
