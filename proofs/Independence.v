(* Pieces that share no cell at any moment do not affect each other. *)

From Coq Require Import Bool List NArith ZArith Lia.
From Stackloop Require Import Rules.
Import ListNotations.

(* A group is a list of piece numbers. *)
Definition holds (group : list nat) (n : nat) : bool := existsb (Nat.eqb n) group.
Definition only (group : list nat) (s : state) : state :=
  filter (fun p => holds group (number p)) s.

Definition covers (groups : list (list nat)) (numbers : list nat) : Prop :=
  forall n, In n numbers -> exists group, In group groups /\ holds group n = true.

Definition share_no_cell (s s' : state) : Prop :=
  forall p q, In p s -> In q s' -> place p <> place q.

(* No two groups share a cell, where `pieces_of` gives each group's pieces. *)
Definition apart (groups : list (list nat)) (pieces_of : list nat -> state) : Prop :=
  forall a b, In a groups -> In b groups -> a = b \/ share_no_cell (pieces_of a) (pieces_of b).

(* The game played on past any ending: some moves, a turn, and t turns and then i moves. *)
Definition moves (g : game) (numbers : list nat) (s : state) : state :=
  fold_left (move g) numbers s.
Definition step (g : game) : state -> state := moves g (order g).
Definition moment (g : game) (t : N) (i : nat) (s : state) : state :=
  moves g (firstn i (order g)) (N.iter t (step g) s).

Definition target (g : game) (mover : piece) : cell :=
  next_cell (place mover) (new_facing g mover).

Lemma stands_on_iff c p : stands_on c p = true <-> place p = c.
Proof.
  unfold stands_on. rewrite andb_true_iff, !Z.eqb_eq. destruct (place p), c. simpl.
  intuition congruence.
Qed.

Lemma in_only group s p : In p (only group s) <-> In p s /\ holds group (number p) = true.
Proof. apply filter_In. Qed.

Lemma after_move_number s mover heading to ground p :
  number (after_move s mover heading to ground p) = number p.
Proof. unfold after_move. now destruct (_ && _). Qed.

Lemma move_numbers g s n : map number (move g s n) = map number s.
Proof.
  unfold move. destruct (find _ s); [destruct (may_move _ _)|]; try reflexivity.
  rewrite map_map. apply map_ext, after_move_number.
Qed.

Lemma moves_numbers g numbers : forall s, map number (moves g numbers s) = map number s.
Proof. induction numbers as [|n later IH]; simpl; intros; now rewrite ?IH, ?move_numbers. Qed.

Lemma steps_numbers g t s : map number (N.iter t (step g) s) = map number s.
Proof.
  apply (N.iter_invariant t _ _ (fun s' => map number s' = map number s)); [|reflexivity].
  intros s' <-. apply moves_numbers.
Qed.

Lemma play_moves g numbers : forall s s', play g numbers s = Some s' -> s' = moves g numbers s.
Proof.
  induction numbers as [|n later IH]; simpl; intros s s'; [congruence|].
  destruct (has_stack_of_four _); [discriminate|apply IH].
Qed.

Lemma only_map group change s :
  (forall p, number (change p) = number p) -> only group (map change s) = map change (only group s).
Proof.
  intros same. induction s as [|p s IH]; simpl; [reflexivity|].
  rewrite same, IH. now destruct (holds _ _).
Qed.

Lemma find_only group s n :
  find (fun p => number p =? n) (only group s) =
  if holds group n then find (fun p => number p =? n) s else None.
Proof.
  induction s as [|p s IH]; simpl; [now destruct (holds _ _)|].
  destruct (holds group (number p)) eqn:held; simpl;
    destruct (Nat.eqb_spec (number p) n) as [<-|]; rewrite ?IH, ?held; reflexivity.
Qed.

Lemma move_of_outsider g group s n :
  holds group n = false -> move g (only group s) n = only group s.
Proof. intros outside. unfold move. now rewrite find_only, outside. Qed.

(* Every piece on the cell belongs to the group. *)
Definition owns (group : list nat) (s : state) (c : cell) : Prop :=
  forall p, In p s -> place p = c -> holds group (number p) = true.

Lemma stack_size_only group s c : owns group s c -> stack_size (only group s) c = stack_size s c.
Proof.
  unfold stack_size, owns. induction s as [|p s IH]; simpl; intros owned; [reflexivity|].
  destruct (holds group (number p)) eqn:held; simpl; destruct (stands_on c p) eqn:here; simpl; auto.
  apply stands_on_iff in here. rewrite owned in held; auto. discriminate.
Qed.

(* A state is known from the states of its groups. *)
Lemma equal_by_groups groups : forall s s',
  covers groups (map number s) -> map number s = map number s' ->
  (forall group, In group groups -> only group s = only group s') -> s = s'.
Proof.
  induction s as [|p s IH]; intros [|p' s'] covered numbers same; try easy.
  injection numbers as head numbers. simpl in same. rewrite <- head in same. f_equal.
  - destruct (covered (number p)) as (group & listed & held); [now left|].
    specialize (same group listed). rewrite held in same. congruence.
  - apply IH; [intros n ?; apply covered; now right|assumption|].
    intros group listed. specialize (same group listed). destruct (holds _ _); congruence.
Qed.

Section OneMove.
  Variables (g : game) (groups : list (list nat)) (s : state).
  Hypothesis covered : covers groups (map number s).
  Hypothesis apart_before : apart groups (fun group => only group s).

  Lemma group_of p : In p s -> exists group, In group groups /\ In p (only group s).
  Proof.
    intros present. destruct (covered (number p)) as (group & ? & ?); [now apply in_map|].
    exists group. now rewrite in_only.
  Qed.

  Lemma owns_its_cells group p : In group groups -> In p (only group s) -> owns group s (place p).
  Proof.
    intros listed member q present here. destruct (group_of q present) as (other & ? & theirs).
    destruct (apart_before other group) as [<-|away]; auto.
    - now apply in_only in theirs.
    - now destruct (away q p).
  Qed.

  Lemma stack_of_four_in_a_group :
    has_stack_of_four s = true ->
    exists group, In group groups /\ has_stack_of_four (only group s) = true.
  Proof.
    intros (p & present & tall)%existsb_exists.
    destruct (group_of p present) as (group & listed & member).
    exists group. split; [assumption|]. apply existsb_exists. now exists p.
  Qed.

  Variable n : nat.
  Hypothesis apart_after : apart groups (fun group => move g (only group s) n).

  (* A piece of another group on the target would still be there after the move. *)
  Lemma owns_its_target group mover :
    In group groups -> holds group n = true -> find (fun p => number p =? n) s = Some mover ->
    may_move g mover = true -> is_blue (colour_at g (target g mover)) = false ->
    owns group s (target g mover).
  Proof.
    intros listed held found moving open q present there.
    destruct (find_some _ _ found) as [mover_present numbered%Nat.eqb_eq].
    assert (member : In mover (only group s)) by (apply in_only; now rewrite numbered).
    destruct (group_of q present) as (other & other_listed & theirs).
    destruct (apart_before other group) as [<-|away]; auto; [now apply in_only in theirs|].
    destruct (apart_after other group) as [<-|still_away]; auto; [now apply in_only in theirs|].
    destruct (holds other n) eqn:shared.
    - destruct (away mover mover); auto. apply in_only. now rewrite numbered.
    - edestruct (still_away q).
      + now rewrite move_of_outsider.
      + unfold move. rewrite find_only, held, found, moving. apply in_map, member.
      + unfold after_move. fold (target g mover).
        now rewrite (proj2 (stands_on_iff _ _) eq_refl), Nat.leb_refl, open.
  Qed.

  (* A move reads only the mover's stack and the stack that it lands on. *)
  Lemma move_independent group :
    In group groups -> only group (move g s n) = move g (only group s) n.
  Proof.
    intros listed. unfold move. rewrite find_only.
    destruct (find _ s) as [mover|] eqn:found; [|now destruct (holds _ _)].
    destruct (find_some _ _ found) as [present numbered%Nat.eqb_eq].
    destruct (may_move g mover) eqn:moving; [|destruct (holds _ _); now rewrite ?moving].
    rewrite only_map by apply after_move_number.
    destruct (holds group n) eqn:held.
    - rewrite moving. apply map_ext. intros p. unfold after_move.
      fold (target g mover). destruct (is_blue _) eqn:open; [now rewrite andb_false_r|].
      rewrite !stack_size_only; auto using owns_its_target.
      apply owns_its_cells, in_only; now rewrite ?numbered.
    - rewrite <- map_id. apply map_ext_in. intros p member. unfold after_move.
      destruct (stands_on (place mover) p) eqn:here.
      + apply stands_on_iff in here.
        rewrite <- numbered, (owns_its_cells group p) in held; auto. discriminate.
      + apply in_only in member as [_ member].
        destruct (Nat.eqb_spec (number p) (number mover)); [congruence|now destruct p].
  Qed.
End OneMove.

Lemma apart_ext groups f f' :
  (forall group, In group groups -> f group = f' group) -> apart groups f' -> apart groups f.
Proof. intros same away a b ? ?. rewrite !same; auto. Qed.

Lemma play_independent g groups numbers : forall s,
  covers groups (map number s) ->
  (forall group, In group groups -> play g numbers (only group s) <> None) ->
  (forall i, i <= length numbers ->
     apart groups (fun group => moves g (firstn i numbers) (only group s))) ->
  play g numbers s = Some (moves g numbers s) /\
  forall group, In group groups -> only group (moves g numbers s) = moves g numbers (only group s).
Proof.
  induction numbers as [|n later IH]; simpl; intros s covered go_on away; [easy|].
  assert (after : apart groups (fun group => move g (only group s) n)) by (apply (away 1); lia).
  pose proof (move_independent g groups s covered (away 0 (Nat.le_0_l _)) n after) as same.
  rewrite <- (move_numbers g s n) in covered.
  destruct (has_stack_of_four (move g s n)) eqn:ended.
  - destruct (stack_of_four_in_a_group groups _ covered ended) as (group & listed & tall).
    destruct (go_on group listed). now rewrite <- same, tall.
  - destruct (IH (move g s n) covered) as [played parts].
    + intros group listed. specialize (go_on group listed). rewrite same by assumption.
      now destruct (has_stack_of_four (move g (only group s) n)).
    + intros i bound. eapply apart_ext; [|apply (away (S i)); lia].
      intros group listed. simpl. now rewrite same.
    + split; [assumption|]. intros group listed. now rewrite parts, same.
Qed.

(* Suppose that no group ends the game when it is alone on the board, and that no two groups, each
   alone, hold one cell at one moment. Then the game never ends, and each group does in it exactly
   what it does alone. *)
Theorem groups_that_never_meet_are_independent g groups s :
  covers groups (map number s) ->
  (forall group t, In group groups -> turn g (Some (N.iter t (step g) (only group s))) <> None) ->
  (forall t i, i <= length (order g) -> apart groups (fun group => moment g t i (only group s))) ->
  forall t,
    N.iter t (turn g) (Some s) = Some (N.iter t (step g) s) /\
    forall group, In group groups ->
      only group (N.iter t (step g) s) = N.iter t (step g) (only group s).
Proof.
  intros covered go_on away t. induction t as [|t [played same]] using N.peano_ind; [easy|].
  destruct (play_independent g groups (order g) (N.iter t (step g) s)) as [next parts].
  - now rewrite steps_numbers.
  - intros group listed. rewrite same by assumption. now apply go_on.
  - intros i bound. eapply apart_ext; [|exact (away t i bound)].
    intros group listed. simpl. now rewrite same.
  - split; [now rewrite !N.iter_succ, played|].
    intros group listed. rewrite !N.iter_succ, <- same by assumption. now apply parts.
Qed.
