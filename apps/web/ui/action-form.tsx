import type { ReactNode } from 'react';
import { type Appearance, Button } from './button';
import { Form, Row, type Typed } from './form';
import { useAction } from './use-action';

interface Props extends Pick<Appearance, 'size'> {
  /** The button's words. */
  submit: string;
  /** Stands where a failure will. */
  remark?: ReactNode;
  onSend: (typed: Typed) => Promise<unknown>;
  children: ReactNode;
}

/** A form that ends in one button, and says why its sending failed. */
export function ActionForm({ submit, size, remark, onSend, children }: Props): ReactNode {
  const { run, busy, failure } = useAction();
  return (
    <Form onSend={(typed) => run(() => onSend(typed))}>
      {children}
      {failure || remark}
      <Row>
        <Button type="submit" look="primary" size={size} aria-busy={busy}>
          {submit}
        </Button>
      </Row>
    </Form>
  );
}
