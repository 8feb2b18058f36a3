(* Prints each theorem and what it assumes. "Closed under the global context" says that it assumes
   nothing. *)

From Coq Require Import String List NArith ZArith.
From Stackloop Require Import Rules Independence Checker Theorems.

Check accepted_ending_is_true.
Print Assumptions accepted_ending_is_true.
Check accepted_loop_is_true.
Print Assumptions accepted_loop_is_true.
Check groups_that_never_meet_are_independent.
Print Assumptions groups_that_never_meet_are_independent.
