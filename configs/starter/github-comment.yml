
      # A fork's token cannot write. The summary is then only on the job's page.
      - name: Comment
        if: ${{ !cancelled() }}
        env:
          GH_TOKEN: ${{ github.token }}
          NUMBER: ${{ github.event.pull_request.number }}
        run: |
          mark='<!-- simsweep gate -->'
          body=$RUNNER_TEMP/comment.md
          cp simsweep-gate/summary.md "$body" || echo '**simsweep gate did not finish**' >"$body"
          # A comment holds 65,536 characters.
          if [ "$(wc -c <"$body")" -gt 65000 ]; then sed -i '/^<details/,$d' "$body"; fi
          printf '\n%s\n' "$mark" >>"$body"
          issues=repos/$GITHUB_REPOSITORY/issues
          comment() {
            ids=$(gh api --paginate "$issues/$NUMBER/comments" \
              --jq ".[] | select(.user.login == \"github-actions[bot]\" and (.body | contains(\"$mark\"))) | .id") || return
            if [ -n "$ids" ]; then
              gh api --silent --method PATCH "$issues/comments/${ids%%[!0-9]*}" --field "body=@$body"
            else
              gh api --silent --method POST "$issues/$NUMBER/comments" --field "body=@$body"
            fi
          }
          comment || echo "::notice title=simsweep::No comment was written, as for a fork. See the job's summary."
