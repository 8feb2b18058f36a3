(* Facts about applying one function again and again. Nothing here is about the game. *)

From Coq Require Import Bool List NArith Lia.
Local Open Scope N_scope.

Section Orbit.
  Context {A : Type} (f : A -> A).

  Lemma iter_plus t u x : N.iter (t + u) f x = N.iter u f (N.iter t f x).
  Proof. rewrite N.add_comm. apply N.iter_add. Qed.

  Lemma iter_multiple p x k : N.iter p f x = x -> N.iter (k * p) f x = x.
  Proof.
    intros back. induction k as [|k IH] using N.peano_ind; [reflexivity|].
    now rewrite N.mul_succ_l, iter_plus, IH.
  Qed.

  Lemma iter_mod p x t : p <> 0 -> N.iter p f x = x -> N.iter t f x = N.iter (t mod p) f x.
  Proof.
    intros positive back. rewrite <- (iter_multiple p x (t / p) back) at 2.
    now rewrite <- iter_plus, N.mul_comm, <- N.div_mod'.
  Qed.

  (* x is back after exactly the multiples of p. *)
  Definition has_period (x : A) (p : N) : Prop := forall t, N.iter t f x = x <-> (p | t).

  Lemma first_return_is_period x p :
    p <> 0 -> N.iter p f x = x -> (forall t, 0 < t < p -> N.iter t f x <> x) -> has_period x p.
  Proof.
    intros positive back first t. split.
    - rewrite (iter_mod p) by assumption. intros again. apply N.mod_divide; [assumption|].
      destruct (N.eq_0_gt_0_cases (t mod p)) as [|early]; [assumption|].
      destruct (first (t mod p)); auto using N.mod_lt.
    - intros [k ->]. now apply iter_multiple.
  Qed.

  Lemma iter_before_multiple x p m :
    has_period x p -> (p | m) -> m <> 0 -> N.iter (m - 1) f x = N.iter (p - 1) f x.
  Proof.
    intros period [k ->] positive. assert (k <> 0 /\ p <> 0) as [] by lia.
    rewrite <- (N.succ_pred k) by assumption.
    replace (N.succ (N.pred k) * p - 1) with (N.pred k * p + (p - 1)) by lia.
    rewrite iter_plus. f_equal. apply period, N.divide_factor_r.
  Qed.

  Lemma repeat_lasts x t p u k :
    N.iter t f x = N.iter (t + p) f x -> t <= u -> N.iter (u + k * p) f x = N.iter u f x.
  Proof.
    intros again later. rewrite iter_plus in again.
    replace u with (t + (u - t)) by lia. rewrite <- N.add_assoc, (N.add_comm (u - t)).
    now rewrite !iter_plus, (iter_multiple p).
  Qed.

  (* A repeat is the least of all if it has the exact period, and does not hold one step sooner. *)
  Lemma least_repeat x tail period :
    period <> 0 -> has_period (N.iter tail f x) period ->
    (tail = 0 \/ N.iter (tail - 1) f x <> N.iter (tail - 1 + period) f x) ->
    forall t p, 1 <= p -> N.iter t f x = N.iter (t + p) f x -> tail <= t /\ period <= p.
  Proof.
    intros positive exact not_sooner t p p_positive again.
    assert (cycle : N.iter tail f x = N.iter (tail + period) f x).
    { rewrite iter_plus. symmetry. apply exact, N.divide_refl. }
    split.
    - destruct (N.le_gt_cases tail t); [assumption|].
      destruct not_sooner as [|[]]; [lia|].
      rewrite <- (repeat_lasts x t p (tail - 1) period again) by lia.
      rewrite <- (repeat_lasts x tail period (tail - 1 + period) (p - 1) cycle) by lia.
      f_equal. nia.
    - apply N.divide_pos_le; [lia|]. apply exact. rewrite <- iter_plus.
      rewrite <- (repeat_lasts x tail period (tail + p) t cycle) by lia.
      rewrite <- (repeat_lasts x tail period tail t cycle) by lia.
      rewrite <- (repeat_lasts x t p (tail + t * period) 1 again) by nia.
      f_equal. lia.
  Qed.

  (* Visits steps 0 to n - 1 in one pass, in constant memory. *)
  Definition walk {B} (visit : N -> A -> B -> B) (n : N) (x : A) (b : B) : N * A * B :=
    N.iter n (fun '(t, y, b) => (N.succ t, f y, visit t y b)) (0, x, b).
  Definition fold_orbit {B} visit n x (b : B) : B := snd (walk visit n x b).

  Lemma fold_orbit_succ {B} visit n x (b : B) :
    fold_orbit visit (N.succ n) x b = visit n (N.iter n f x) (fold_orbit visit n x b).
  Proof.
    assert (position : fst (walk visit n x b) = (n, N.iter n f x)).
    { unfold walk. induction n as [|n IH] using N.peano_ind; [reflexivity|].
      rewrite !N.iter_succ. destruct (N.iter n _ (0, x, b)) as [[t y] c].
      now injection IH as -> ->. }
    unfold fold_orbit, walk in *. rewrite N.iter_succ.
    destruct (N.iter n _ (0, x, b)) as [[t y] c]. now injection position as -> ->.
  Qed.

  Definition all_steps (test : N -> A -> bool) (n : N) (x : A) : bool :=
    fold_orbit (fun t y so_far => so_far && test t y) n x true.

  Lemma all_steps_sound test n x :
    all_steps test n x = true -> forall t, t < n -> test t (N.iter t f x) = true.
  Proof.
    unfold all_steps. induction n as [|n IH] using N.peano_ind; [lia|].
    rewrite fold_orbit_succ, andb_true_iff. intros [earlier last] t bound.
    destruct (N.eq_dec t n) as [->|]; [assumption|]. apply IH; [assumption|lia].
  Qed.
End Orbit.

(* Steps that are equal are also equal modulo any divisor of a period. *)
Lemma mod_mod_divisor t p d : p <> 0 -> (d | p) -> (t mod p) mod d = t mod d.
Proof.
  intros positive [k ->]. assert (d <> 0 /\ k <> 0) as [] by lia.
  rewrite N.mul_comm, N.mod_mul_r, N.mul_comm, N.mod_add, N.mod_mod; auto.
Qed.

Definition lcm_of (periods : list N) : N := fold_right N.lcm 1 periods.

Lemma lcm_of_divides periods t : (lcm_of periods | t) <-> forall p, In p periods -> (p | t).
Proof.
  rewrite <- Forall_forall. induction periods as [|p others IH]; simpl.
  - split; auto using N.divide_1_l.
  - now rewrite N.lcm_divide_iff, Forall_cons_iff, IH.
Qed.

Lemma lcm_of_positive periods : ~ In 0 periods -> lcm_of periods <> 0.
Proof. induction periods; simpl; [lia|]. rewrite N.lcm_eq_0. tauto. Qed.
