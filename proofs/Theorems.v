(* What it means that the checker accepts a certificate. Every claim here is defined in Rules.v.

   `check` takes a certificate's game, its outcome with the figures, its `judge_answer`, its
   `method` and its `proved_at`. The theorems hold whatever `check` does inside. *)

From Stackloop Require Import Rules Checker Soundness.

Theorem accepted_ending_is_true : forall g end_turn answer method proved_at,
  check g (Ends end_turn) answer method proved_at = Valid ->
  has_proper_start g /\ ends_on g end_turn /\ judge_expects g answer.
Proof.
  unfold check. intros * accepted. passed accepted proper.
  eauto using starts_properly_sound, check_ending_sound.
Qed.

Theorem accepted_loop_is_true : forall g tail period groups answer method proved_at,
  check g (Loops tail period groups) answer method proved_at = Valid ->
  has_proper_start g /\ loops_for_ever g /\ has_tail_and_period g tail period /\
  judge_expects g answer.
Proof.
  unfold check. intros * accepted. passed accepted proper.
  eauto using starts_properly_sound, check_loop_sound.
Qed.
